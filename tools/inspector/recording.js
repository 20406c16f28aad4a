// Reads the recording that is in the page. Its lines, as d3d9/inspect writes them, have these types:
//
//   image, texture, table, shader, listing   something that later lines name by its id
//   change      patches for an image: all of it, or what a draw or another call changed
//   draw        what was found out about a draw
//   rejection   why a call failed
//   call        a line of the trace. The three types above belong to their thread's next call.
//   begin, end, marker   D3DPERF
//   present     the end of the frame
//   program, disassembly   added by the command

// In the order of Verdict in d3d9/inspect/inspector.h.
const VERDICTS = [
  null,
  {name: 'Clipped by near or far', colour: [150, 130, 255]},
  {name: 'Clipped by a plane', colour: [190, 140, 255]},
  {name: 'Culled', colour: [110, 160, 235]},
  {name: 'Scissored', colour: [90, 205, 220]},
  {name: 'Discarded', colour: [255, 150, 200]},
  {name: 'Failed alpha test', colour: [255, 160, 80]},
  {name: 'No sample covered', colour: [200, 170, 130]},
  {name: 'Failed depth bounds', colour: [225, 110, 160]},
  {name: 'Failed stencil test', colour: [240, 215, 90]},
  {name: 'Failed depth test', colour: [255, 110, 100]},
  {name: 'Written', colour: [95, 211, 141]},
];
const PASSED = VERDICTS.length - 1;
const verdictOf = code => VERDICTS[Math.min(code, PASSED)];

async function inflate(base64, size) {
  const stream = new DecompressionStream('deflate');
  const writer = stream.writable.getWriter();
  writer.write(Uint8Array.fromBase64(base64).subarray(0, size));
  writer.close();
  const chunks = await Array.fromAsync(stream.readable);
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

class Recording {
  events = [];
  draws = [];
  images = new Map();
  things = new Map(); // textures, tables, shaders and listings
  disassemblies = [];
  #pending = new Map(); // by thread
  #group = null;
  #shown = {};
  #blobs = byId('blobs').textContent;

  static async load() {
    const recording = new Recording();
    const text = new TextDecoder().decode(await inflate(byId('lines').textContent));
    for (const line of text.split('\n')) if (line) recording.#take(JSON.parse(line));
    return recording;
  }

  blob(offset, size) {
    return inflate(this.#blobs.slice((offset / 3) * 4, Math.ceil((offset + size) / 3) * 4), size);
  }

  #take(line) {
    const pending = this.#pending.get(line.thread) ?? {changes: []};
    this.#pending.set(line.thread, pending);
    switch (line.type) {
      case 'program': return (this.program = line.text);
      case 'disassembly': return this.disassemblies.push(line.text);
      case 'image': return this.images.set(line.id, {...line, changes: [], draws: []});
      case 'change': return pending.changes.push(line), this.images.get(line.image).changes.push(line);
      case 'draw': return (pending.draw = line);
      case 'rejection': return (pending.rejection = line.text);
      case 'call': return this.#addCall(line, pending);
      case 'begin': return (this.#group = this.#add({kind: 'group', name: line.text, colour: line.colour}));
      case 'end': return (this.#group = this.#group?.parent);
      case 'marker': return this.#add({kind: 'marker', name: line.text, colour: line.colour});
      case 'present': return this.#addPresent(line, pending);
      default: return this.things.set(line.id, line);
    }
  }

  // Every event knows the surfaces that were last written, and how many changes each image has had by its end.
  #add(event) {
    Object.assign(event, {index: this.events.length, parent: this.#group, level: (this.#group?.level ?? -1) + 1});
    for (const change of event.changes ?? []) {
      const image = this.images.get(change.image);
      change.event = event;
      if (event.kind === 'call') this.#shown = {...this.#shown, [image.format.depth ? 'depth' : 'colour']: image};
    }
    for (let group = this.#group; group; group = group.parent) group.last = event;
    event.shown = this.#shown;
    this.events.push(event);
    return event;
  }

  #addCall(line, pending) {
    const [, object, name, list, result] = /^(.*?)::(\w+)\((.*?)\)(?: = (.*))?$/s.exec(line.text);
    const event = {kind: pending.draw ? 'draw' : 'call', object, name, list, result, ...pending};
    this.#pending.delete(line.thread);
    if (event.draw) {
      const targets = event.draw.targets.map(id => this.images.get(id));
      this.#shown = {colour: targets.slice(0, -1).find(Boolean), depth: targets.at(-1)};
      for (const image of targets) image?.draws.push(event);
      event.number = this.draws.push(event);
    }
    this.#add(event);
  }

  #addPresent(line, pending) {
    this.frame = line.frame;
    this.chosenPixel = line.pixel;
    this.presented = this.images.get(line.image);
    this.#group = null;
    this.#shown = this.presented.draws.findLast(event => event.shown.depth)?.shown ?? {};
    this.#shown = {depth: this.#shown.depth, colour: this.presented};
    this.#add({kind: 'present', name: 'Present', changes: [...this.#pending.values()].flatMap(all => all.changes)});
  }
}

let recording;

function imageName(image) {
  const kind = image.format.depth ? 'Depth buffer' : image.backBuffer ? 'Back buffer' : image.texture ? 'Texture' : 'Surface';
  return `${kind} ${/#\d+/.exec(image.texture ?? image.name)}`;
}

// What a draw came to, if that is not simply that it drew.
function drawProblem({pixels, why, changedColours, changedDepths}) {
  if (!why || (changedDepths && !changedColours)) return null;
  if (pixels[PASSED]) return {name: changedColours ? 'Black' : 'No change', colour: [242, 185, 80]};
  return VERDICTS[pixels.findLastIndex(count => count)] ?? {name: 'No pixels', colour: [242, 185, 80]};
}
