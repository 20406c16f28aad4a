// The panels about one call: its arguments and state, its textures, and its shaders.

const LEFT_OUT = 'left out to keep the page small. --limit raises its size.';
const CUBE_FACES = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];

const eventTitle = event => (event.draw ? `Draw ${event.number} · ${event.name}` : event.name);

function groupPath(event) {
  return event.parent ? [...groupPath(event.parent), event.parent.name] : [];
}

// ---- State ----

function valueView(value) {
  if (!value.startsWith('{')) return value;
  const items = splitList(value.slice(1, -1));
  if (items.some(([name, inner]) => name || inner.startsWith('{'))) return pairsTable(items);
  if (items.length !== 16) return value.slice(1, -1);
  const row = first => element('tr', items.slice(first, first + 4).map(([, text]) => element('td', {title: text}, number(Number(text)))));
  return element('table.numbers', [0, 4, 8, 12].map(row));
}

function pairsTable(pairs) {
  const row = ([name, value]) => {
    const isColour = /colou?r$|ambient|factor|constant/i.test(name) && /^0x[0-9a-f]{8}$/.test(value);
    const sample = isColour && [' ', swatch([16, 8, 0].map(shift => ((Number(value) >> shift) & 255) / 255))];
    return element('tr', name && element('th', name.replace(/^D3D(RS|TSS|SAMP)_/, '')), element('td', valueView(value), sample));
  };
  return element('table.pairs', pairs.map(row));
}

function stateTable(id) {
  const {title, rows, defaults} = recording.things.get(id), rest = splitList(defaults);
  return [
    element('h3', title),
    rows && (rows.startsWith('{') ? valueView(rows) : pairsTable(splitList(rows))),
    rest.length > 0 && element('details', element('summary', `${rest.length} at their defaults`), pairsTable(rest)),
  ];
}

function outcomeView(draw) {
  const shares = VERDICTS.map((verdict, code) => ({...verdict, count: draw.pixels[code]})).filter(({count}) => count).reverse();
  const line = (mark, name, count) => element('div.line', mark, element('span.grow', name), element('code', count.toLocaleString('en')));
  return [
    draw.why && element('p.note', {id: 'why'}, draw.why),
    element('h3', `Pixels of ${primitivesText(draw)}`),
    shares.length > 0 && element('div.shares', shares.map(({colour, count}) => element('span', {style: `flex: ${count}; background: ${rgb(colour)}`}))),
    element('div',
      shares.map(({colour, name, count}) => line(dot(rgb(colour)), name, count)),
      element('div.faint', line(null, 'Changed in colour', draw.changedColours), line(null, 'Changed in depth or stencil', draw.changedDepths))),
  ];
}

function statePanel(event) {
  const inside = event.last && recording.draws.filter(({index}) => index > event.index && index <= event.last.index);
  return [
    event.rejection && element('p.note.bad', `Rejected: ${event.rejection}.`),
    event.kind === 'group' && element('p.faint', `A group of ${counted(inside?.length ?? 0, 'draw')}.`),
    event.kind === 'present' && element('p.faint', 'The end of the frame. Select a draw to see its state.'),
    event.draw && outcomeView(event.draw),
    event.object && [element('h3', 'Call'), pairsTable([['this', event.object], ...splitList(event.list), ['result', event.result ?? 'none']])],
    event.draw?.state.map(stateTable),
  ];
}

// ---- Textures ----

async function levelFigure(texture, level, scale) {
  const {format} = texture, picture = {format, width: level.width, height: level.height * level.depth};
  const size = `${level.width}×${level.height}${level.depth > 1 ? `×${level.depth}` : ''}`;
  const canvas = element('canvas', {style: `width: ${Math.max(level.width * scale, 20)}px`});
  if (level.patches) {
    const bytes = await unpackWhole(picture.width, picture.height, format.size, level.patches);
    if (format.depth) paintDepth(canvas, picture, bytes);
    else paintFields(canvas, picture, bytes, selection.opaque ? [0, 1, 2] : [0, 1, 2, 3]);
    canvas.onpointermove = ({offsetX, offsetY}) => {
      const [x, y] = [offsetX, offsetY].map(at => Math.max(0, Math.floor((at * picture.width) / canvas.clientWidth)));
      if (x < picture.width && y < picture.height)
        byId('hover').value = `${x}, ${y} · ${pixelText(format, readPixel(format, bytes, y * picture.width + x))}`;
    };
  }
  const face = texture.name.includes('Cube') ? `${CUBE_FACES[level.face]} ` : '';
  return element('figure', level.patches && canvas, element('figcaption', `${face}${level.level}: ${size}${level.patches ? '' : ' (left out)'}`));
}

async function samplerView({texture: id, state: [state]}) {
  const texture = recording.things.get(id), [heading, ...table] = stateTable(state);
  if (!texture) return [heading, element('p.faint', 'No texture.'), table];
  const levels = texture.levels.toSorted((a, b) => a.level - b.level || a.face - b.face);
  const largest = levels.find(level => level.patches) ?? levels[0];
  const scale = (texture.name.includes('Cube') || largest.depth > 1 ? 96 : 256) / Math.max(largest.width, largest.height);
  return [
    heading,
    element('p', texture.name, element('span.faint', ` · ${texture.formatName} · ${texture.pool}`)),
    element('div.levels', await Promise.all(levels.map(level => levelFigure(texture, level, scale)))),
    !levels[0].patches && element('p.faint', `The largest levels are ${LEFT_OUT}`),
    table,
  ];
}

async function texturesPanel({draw}) {
  if (!draw.samplers.length) return element('p.faint', 'This draw samples no texture.');
  const toggle = element('input', {type: 'checkbox', checked: selection.opaque, onchange: () => select({opaque: toggle.checked})});
  return [element('label', toggle, ' Ignore alpha'), await Promise.all(draw.samplers.map(samplerView))];
}

// ---- Shaders ----

function highlight(code) {
  const tokens = /(\/\/.*)|((?<=^[ +]*(?:\(.*\) )?)[a-z]\w*(?= [^=]|$)|\b[a-z]\w*(?=\())|(\b\d+\.?\d*(?:e[-+]?\d+)?\b)/gm;
  const kinds = [null, 'comment', 'word', 'number'];
  return code.split(tokens).map((part, i) => part && (i % 4 ? element(`span.token-${kinds[i % 4]}`, part) : part));
}

const disassemblyOf = id => recording.disassemblies[recording.things.get(id).place];

function shadersPanel({draw}) {
  return ['vertex', 'pixel'].map(stage => {
    const id = draw[`${stage}Shader`];
    return [
      element('h3', `${stage} stage`),
      element('p.faint', id ? recording.things.get(id).name : 'Fixed function, as the program that it became.'),
      element('pre', highlight(id ? disassemblyOf(id) : recording.things.get(draw.listing)[stage])),
    ];
  });
}
