// Inspects the frames of frames.c, and uses the page as a person would. Arguments: soft9, frames, chromium.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {mkdtempSync, rmSync, statSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {Browser} from './browser.mjs';

const [soft9, frames, chromium] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'soft9-inspector-')), page = join(folder, 'frame.html');
const browser = await Browser.start(chromium, join(folder, 'profile'));
after(async () => {
  await browser.close();
  rmSync(folder, {recursive: true, maxRetries: 5});
});

const inspect = (...words) => spawnSync(soft9, ['inspect', '--frame', 2, '--out', page, ...words], {encoding: 'utf8'});
const text = async selector => (await browser.texts(selector)).join('\n');
const numbersIn = string => string.match(/-?\d+\.?\d*/g).map(Number);
const shownPixel = (x, y) => browser.run((x, y) => [...document.getElementById('picture').getContext('2d').getImageData(x, y, 1, 1).data], x, y);

const truth = JSON.parse(spawnSync(frames, {encoding: 'utf8'}).stdout);
const inspected = inspect('--pixel', '35,34', '--', frames);
assert.equal(inspected.status, 0, inspected.stderr);
await browser.open(page);

test('inspecting changes neither pixels nor queries', () => {
  assert.deepEqual(JSON.parse(inspected.stdout.split('\n')[0]), truth);
});

test('the chosen pixel shows each instruction, and texels that add up to the sample', async () => {
  assert.equal(await text('#final'), truth.shaded);
  const values = await browser.texts('.step .value');
  assert.deepEqual(values.filter(value => value.startsWith('r0.y')), ['0', '0.125', '0.25', '0.375'].map(value => `r0.y = ${value}`));

  const rows = await browser.run(() => [...document.querySelectorAll('.texels tr:has(td)')].map(row => [...row.cells].map(cell => cell.textContent).join(' ')));
  const texels = rows.map(numbersIn), sample = numbersIn(values.find(value => value.startsWith('r0.xyzw')).split('=')[1]);
  assert.deepEqual([...new Set(texels.map(([level]) => level))], [1, 2]);
  for (let channel = 0; channel < 4; channel++) {
    const sum = texels.reduce((sum, [, , , weight, ...colour]) => sum + weight * colour[channel], 0);
    assert.ok(Math.abs(sum - sample[channel]) < 0.003, `${sum} against ${sample[channel]}`);
  }
});

test('a click tells what rejected each draw, and the colour that the frame has', async () => {
  await browser.clickPixel(4, 4);
  assert.equal(await text('#final'), truth.corner);
  assert.deepEqual(await browser.texts('#history .badge'),
    ['Written', 'Failed depth test', 'Culled', 'Failed alpha test', 'Failed stencil test', 'Scissored', 'Discarded']);
  assert.deepEqual(await shownPixel(4, 4), [0x33, 0x66, 0x99, 255]);
});

test('a marker that holds HTML stays text', async () => {
  assert.match(await text('.call.group'), /<img src=x onerror="document.title='broken'"><\/script>/);
  assert.match(await text('.call.marker'), /shaded é/);
  assert.deepEqual(await browser.run(() => [document.images.length, document.title]), [0, 'Frame 2 of inspector_frames']);
});

test('a draw that shows nothing says why', async () => {
  const reasons = {2: /All 64 pixels were rejected by the depth test/, 3: /culled.*D3DCULL_CW/, 8: /colour writes are off/,
                   9: /left of the viewport/, 10: /near or the far plane/, 11: /lit with no light/};
  await browser.click('#tabs button', 'State');
  for (const [draw, reason] of Object.entries(reasons)) {
    await browser.click('.call.draw', `${draw}Draw`);
    assert.match(await text('#why'), reason);
  }
  await browser.click('.call.rejected', '');
  assert.match(await text('.note'), /pVertexStreamZeroData is NULL/);
});

test('the picture is that of the selected call', async () => {
  await browser.click('.call', 'Clear');
  assert.deepEqual(await shownPixel(4, 4), [0x20, 0x20, 0x20, 255]);
  await browser.click('.call.draw', '1Draw');
  assert.deepEqual([await shownPixel(4, 4), await shownPixel(35, 34)], [[0x33, 0x66, 0x99, 255], [0x20, 0x20, 0x20, 255]]);
});

test('every view and panel shows its draw', async () => {
  await browser.click('.call.draw', '12Draw');
  const views = {Alpha: /^$/, Depth: /1/, Stencil: /0/, Tests: /Written/, Overdraw: /on average/, Mips: /Mip level/};
  for (const [view, legend] of Object.entries(views)) {
    await browser.click('#views button', view);
    assert.match(await text('#legend'), legend);
  }
  const panels = {State: /STENCILFUNCD3DCMP_NEVER/, Textures: /0: 16×16.*4: 1×1/, Shaders: /texld r0, v0, s0/, Vertices: /31\.5/};
  for (const [panel, contents] of Object.entries(panels)) {
    await browser.click('#tabs button', panel);
    assert.match(await text('#panel'), contents);
  }
  await browser.click('.call.draw', '11Draw');
  await browser.click('#tabs button', 'Shaders');
  assert.match(await text('#panel'), /out\.position\.x = .*in\.position\.x \* to_clip\[0\]\.x/);
});

test('the texels of every kind of sample add up, on a multisampled target', async () => {
  inspect('--pixel', '31,32', '--', frames, 'samples');
  await browser.open(page);
  const errors = await browser.run(() => recording.draws.map(({draw}) => {
    const {texels, result} = draw.steps.find(step => step.kind === 'sample');
    const sum = channel => texels.reduce((sum, texel) => sum + floats(texel.weight)[0] * floats(texel.value)[channel], 0);
    return Math.max(...floats(result).map((value, channel) => Math.abs(value - sum(channel))));
  }));
  assert.ok(errors.length === 7 && errors.every(error => error < 0.003), String(errors));

  await browser.click('#tabs button', 'Textures');
  for (const [draw, caption] of [[1, /−Z 6: 1×1/], [2, /0: 64×32×8/]]) {
    await browser.click('.call.draw', `${draw}Draw`);
    assert.match(await text('figcaption'), caption);
  }
});

test('a page over its limit loses detail, says so, and keeps the last picture', async () => {
  const colours = [];
  for (const limit of [100, 3]) {
    const {stdout} = inspect('--limit', limit, '--', frames, 40, 200);
    assert.equal(stdout.includes('left out'), limit === 3);
    assert.ok(statSync(page).size < limit * 1e6 + 2e6);
    await browser.open(page);
    await browser.clickPixel(400, 210);
    colours.push(await text('#final'));
  }
  assert.equal(colours[0], colours[1]);
});

test('mistakes get an answer', () => {
  const late = inspect('--frame', 3, '--', frames), odd = inspect('--pixel', '3', '--', frames);
  assert.deepEqual([late.status, odd.status], [1, 2]);
  assert.match(late.stderr, /ended before it presented frame 3/);
  assert.match(odd.stderr, /--pixel takes a column and a row/);
});
