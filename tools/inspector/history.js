// The panel about one pixel: everything that touched it, and for the pixel of --pixel, each step of its shading.

// The pixel's value after each change that gave it one.
async function valuesOf(image, x, y) {
  const found = await pick(image.changes.map(change => change.patches), image.format.size, x, y);
  return image.changes.flatMap((change, i) => (found[i] ? [{change, values: readPixel(image.format, found[i])}] : []));
}

const valueAfter = (values, event) => values.findLast(({change}) => change.event.index <= event.index)?.values;

async function historyOf(image, x, y) {
  const isChosen = String(recording.chosenPixel) === String([x, y]);
  const values = await valuesOf(image, x, y), depths = new Map();
  const verdicts = await pick(image.draws.map(event => event.draw.verdicts), 2, x, y);
  const touches = values.filter(({change}) => change.cause !== 'draw' && change.event.kind !== 'present')
    .map(({change, values}) => ({event: change.event, values, isBefore: change.event.kind === 'draw'}));
  const byDraw = new Set(values.filter(({change}) => change.cause === 'draw').map(({change}) => change.event));

  for (const [i, event] of image.draws.entries()) {
    const verdict = verdicts[i]?.[0] ?? (isChosen ? event.draw.chosenVerdict : 0), depth = event.shown.depth;
    if (!verdict && (event.draw.verdicts || !byDraw.has(event))) continue;
    const isStale = !isChosen && !image.changes[changesUpTo(image, event) - 1].complete;
    const touch = {event, verdict, values: isStale ? null : valueAfter(values, event), hasSteps: isChosen && event.draw.steps};
    if (depth && depth !== image && (isChosen || depth.changes[changesUpTo(depth, event) - 1].complete)) {
      if (!depths.has(depth)) depths.set(depth, await valuesOf(depth, x, y));
      touch.depth = pixelText(depth.format, valueAfter(depths.get(depth), event));
    }
    touches.push(touch);
  }
  return {touches: touches.sort((a, b) => a.event.index - b.event.index), final: values.at(-1).values};
}

// ---- Steps ----

// The lines of a disassembly that are run, which is how the library numbers them.
function instructionsOf(shader) {
  return disassemblyOf(shader).split('\n').map(line => line.trim()).filter(line => line && !/^(\/\/|ps_|dcl|def|phase)/.test(line));
}

function texelTable({texels, border}, isCube) {
  const row = texel => {
    const value = floats(texel.value), place = [texel.x, texel.y, ...(texels.some(each => each.z) ? [texel.z] : [])];
    return element('tr',
      element('td', texel.level), element('td', `${isCube ? CUBE_FACES[texel.face] + ' ' : ''}${place.join(', ')}`),
      element('td', floats(texel.weight)[0].toFixed(4)),
      element('td.text', swatch(value), ' ', value.map(channel => channel.toFixed(3)).join(' ')));
  };
  const [outside] = floats(border);
  return element('table.numbers.texels',
    element('tr', element('th', 'level'), element('th', 'texel'), element('th', 'weight'), element('th.text', 'value')),
    texels.map(row),
    outside > 0 && element('tr', element('td'), element('td', 'border'), element('td', outside.toFixed(4))));
}

function sampleView(draw, step) {
  const texture = recording.things.get(draw.samplers.find(({index}) => index === step.index).texture);
  const weigh = part => step.texels.reduce((sum, texel) => sum + part(texel) * floats(texel.weight)[0], 0);
  const level = step.texels.length ? `, level ${(weigh(texel => texel.level) / weigh(() => 1)).toFixed(2)}` : '';
  const place = floats(step.value).slice(0, step.value[2] ? 3 : 2), result = floats(step.result);
  return element('div.step',
    element('div', element('span.token-word', 'sample'), ` s${step.index} at ${numbers(place)}${level}`),
    texelTable(step, texture.name.includes('Cube')),
    element('div.value', swatch(result), ' ', numbers(result)));
}

function stepsView(draw) {
  const code = draw.pixelShader && instructionsOf(draw.pixelShader);
  const line = (title, text, ...more) => element('div.step', element('div', title), element('div.value', more, text));
  const colourLine = (title, values) => line(title, numbers(values), swatch(values), ' ');
  const view = step => {
    const values = floats(step.value);
    if (step.kind === 'sample') return sampleView(draw, step);
    if (step.kind === 'input') return (step.name.startsWith('color') ? colourLine(`input ${step.name}`, values) : line(`input ${step.name}`, numbers(values)));
    if (step.kind === 'stage') return colourLine(`texture stage ${step.index}`, values);
    const [, register, mask = 'xyzw'] = /\w+ (\w+)(?:\.([xyzw]+))?/.exec(code[step.index].replace(/^\(.*?\) /, ''));
    return line(highlight(code[step.index]), `${register}.${mask} = ${numbers([...mask].map(letter => values['xyzw'.indexOf(letter)]))}`);
  };
  const {input = [], other = []} = Object.groupBy(draw.steps, step => (step.kind === 'input' ? 'input' : 'other'));
  return [
    [...input, ...other].map(view),
    draw.moreSteps && element('p.faint', 'Only the first steps were recorded.'),
    colourLine('output, before blending', floats(draw.output)),
    line('depth of the primitive', numbers(floats(draw.fragmentDepth))),
  ];
}

function stepsFold(draw, open) {
  const fold = element('details', {open}, element('summary', 'Shading, step by step'));
  const fill = () => fold.children.length === 1 && fold.append(element('div', stepsView(draw)));
  fold.ontoggle = fill;
  if (open) fill();
  return fold;
}

// ---- The panel ----

function touchView(image, {event, verdict, values, depth, isBefore, hasSteps}, isLastWrite) {
  const outcome = verdict && verdictOf(verdict), isWritten = !verdict || verdict >= PASSED;
  const title = isBefore ? 'Earlier contents' : event.draw ? `Draw ${event.number}` : event.name;
  const facts = [isWritten && (values ? pixelText(image.format, values) : 'value left out'), depth && `buffer ${depth}`];
  return element('li.touch', {ariaCurrent: event === selection.event && !isBefore},
    element('div.line', {onclick: () => select({event})},
      isWritten && values && !image.format.depth ? swatch(values) : element('span.swatch'),
      element('span.grow', title, !isBefore && event.parent && element('span.faint', ` · ${event.parent.name}`)),
      outcome && badge(verdict > PASSED ? `Written ${verdict - PASSED + 1} times` : outcome.name, rgb(outcome.colour))),
    element('code', facts.filter(Boolean).join(' · ')),
    hasSteps && stepsFold(event.draw, event === selection.event || (isLastWrite && !selection.event.draw)));
}

function pixelFields(image) {
  const field = (axis, size) => element('input', {
    type: 'number', min: 0, max: size - 1, value: selection.pixel?.[axis] ?? '', ariaLabel: 'xy'[axis], placeholder: 'xy'[axis],
    onchange: ({target}) => select({pixel: (selection.pixel ?? [0, 0]).with(axis, clamp(Math.floor(target.value), 0, size - 1))}),
  });
  return element('div.line', element('h2.grow', 'Pixel'), field(0, image.width), field(1, image.height));
}

async function pixelPanel() {
  const image = shownImage(), [x, y] = selection.pixel ?? [];
  if (!(x < image.width && y < image.height))
    return [pixelFields(image), element('p.faint', 'Click the picture to see every draw that touched a pixel.')];
  if (image.history?.place !== `${x},${y}`) image.history = {place: `${x},${y}`, ...(await historyOf(image, x, y))};
  const {touches, final} = image.history, lastWrite = touches.findLast(touch => touch.verdict >= PASSED);
  return [
    pixelFields(image),
    element('div.line.large', !image.format.depth && swatch(final),
      element('div', element('code', {id: 'final'}, pixelText(image.format, final)), element('p.faint', `${imageName(image)} at the end of the frame`))),
    element('h3', 'History'),
    element('ol', {id: 'history'}, touches.map(touch => touchView(image, touch, touch === lastWrite))),
    String(recording.chosenPixel) !== `${x},${y}` &&
      element('p.faint', 'For each instruction and texel, inspect again with ', element('code', `--pixel ${x},${y}`), '.'),
  ];
}
