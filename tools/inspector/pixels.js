// From patches to pixels: unpacking (see d3d9/inspect/patches.c), an image at any point of the frame, and formats.

// Yields each patch with its runs and its literal pixels. Several are inflated at a time.
async function* unpack(patches, size) {
  const AHEAD = 32;
  for (let first = 0; first < patches.length; first += AHEAD) {
    const batch = patches.slice(first, first + AHEAD);
    const blobs = await Promise.all(batch.map(patch => recording.blob(patch[4], patch[5])));
    for (const [i, bytes] of blobs.entries()) {
      const runs = new Uint16Array(bytes.buffer, 4, 3 * new DataView(bytes.buffer).getUint32(0, true));
      const literals = new Uint8Array(bytes.length - 4 - runs.byteLength);
      for (let plane = 0, from = 4 + runs.byteLength; plane < size; plane++)
        for (let to = plane, sum = 0; to < literals.length; to += size) literals[to] = sum = (sum + bytes[from++]) & 255;
      yield {patch: batch[i], runs, literals};
    }
  }
}

// Calls visit(x, y, count, literal, step) for each stretch of a row. `step` is 0 where one literal pixel repeats.
function walk({patch: [left, top, width], runs}, visit) {
  for (let i = 0, place = 0, literal = 0; i < runs.length; i++) {
    const part = i % 3;
    for (let rest = runs[i]; rest; ) {
      const x = place % width, count = part ? Math.min(rest, width - x) : rest;
      if (part) visit(left + x, top + (place - x) / width, count, part === 1 ? literal : literal - 1, 2 - part);
      if (part === 1) literal += count;
      place += count;
      rest -= count;
    }
  }
}

async function applyPatches(bytes, width, size, patches) {
  for await (const piece of unpack(patches, size)) {
    walk(piece, (x, y, count, literal, step) => {
      const to = (y * width + x) * size, end = to + count * size;
      bytes.set(piece.literals.subarray(literal * size, (literal + (step ? count : 1)) * size), to);
      for (let done = size; !step && to + done < end; done *= 2)
        bytes.copyWithin(to + done, to, Math.min(to + done, end - done));
    });
  }
  return bytes;
}

const unpackWhole = (width, height, size, patches) =>
  applyPatches(new Uint8Array(width * height * size), width, size, patches);

// For each list of patches, the bytes that it gives the pixel, or undefined.
async function pick(lists, size, x, y) {
  const covers = ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height;
  const patches = lists.map(list => list?.find(covers)), found = new Map();
  for await (const piece of unpack(patches.filter(Boolean), size)) {
    walk(piece, (left, row, count, literal, step) => {
      if (row !== y || x < left || x >= left + count) return;
      const at = (literal + step * (x - left)) * size;
      found.set(piece.patch, piece.literals.slice(at, at + size));
    });
  }
  return patches.map(patch => found.get(patch));
}

// ---- Images over time ----

const changesUpTo = (image, event) => Math.max(1, image.changes.findLastIndex(change => change.event.index <= event.index) + 1);

// Something that is built up step by step, with copies along the way so that going back is quick too.
class Replay {
  #copies = [];
  #work = 0;

  constructor(empty, patchesOf, apply) {
    Object.assign(this, {patchesOf, apply, now: {count: 0, data: empty}});
    this.#copies.push({count: 0, data: empty.slice()});
  }

  // `restart` is a step that does not depend on those before it.
  async at(count, restart = 0) {
    const MAX_COPIES = Math.max(2, 2 ** 27 / this.now.data.byteLength), WORK_BETWEEN = 2 ** 22;
    const copy = this.#copies.findLast(each => each.count <= count);
    if (this.now.count > count || this.now.count < copy.count) this.now = {count: copy.count, data: copy.data.slice()};
    const now = this.now;
    now.count = Math.max(now.count, restart);
    while (now.count < count) {
      const patches = [];
      while (now.count < count && this.#work < WORK_BETWEEN) {
        for (const patch of this.patchesOf(now.count++)) {
          patches.push(patch);
          this.#work += patch[2] * patch[3] + 4096;
        }
      }
      await this.apply(now.data, patches);
      if (this.#work >= WORK_BETWEEN) this.#keepCopy(MAX_COPIES);
    }
    return now.data;
  }

  #keepCopy(most) {
    this.#work = 0;
    if (this.#copies.length >= most) this.#copies = this.#copies.filter((_, i) => i % 2 === 0);
    this.#copies.push({count: this.now.count, data: this.now.data.slice()});
    this.#copies.sort((a, b) => a.count - b.count);
  }
}

function imageAfter(image, event) {
  const {width, height, format: {size}, changes} = image, count = changesUpTo(image, event);
  image.replay ??= new Replay(new Uint8Array(width * height * size), i => changes[i].patches,
                              (bytes, patches) => applyPatches(bytes, width, size, patches));
  return image.replay.at(count, changes.findLastIndex((change, i) => i < count && change.cause === 'whole'));
}

// Two numbers a pixel, over the draws so far: the fragments written, and the mip level of the last.
function talliesAfter(image, event) {
  image.tallies ??= new Replay(new Uint16Array(2 * image.width * image.height), i => image.draws[i].draw.verdicts ?? [],
                               (tallies, patches) => addTallies(tallies, image.width, patches));
  return image.tallies.at(image.draws.findLastIndex(draw => draw.index <= event.index) + 1);
}

async function addTallies(tallies, width, patches) {
  for await (const piece of unpack(patches, 2)) {
    const pairs = piece.literals;
    walk(piece, (x, y, count, literal, step) => {
      for (let to = 2 * (y * width + x), from = 2 * literal; count--; to += 2, from += 2 * step) {
        if (pairs[from] < PASSED) continue;
        tallies[to] += pairs[from] - PASSED + 1;
        tallies[to + 1] = pairs[from + 1];
      }
    });
  }
}

// ---- Formats ----

// A function from a pixel's number to one of its fields. That of a stencil is a whole number.
function fieldReader(format, bytes, index) {
  const [bits, shift, kind] = format.fields[format.grey && index < 3 && !format.depth ? 0 : index];
  const view = new DataView(bytes.buffer, bytes.byteOffset), size = format.size, first = shift >> 3;
  if (!bits) return () => (format.depth || (index < 3 && format.name === 'A8') ? 0 : 1);
  if (kind === 'float')
    return bits === 16 ? i => view.getFloat16(i * size + first, true) : i => view.getFloat32(i * size + first, true);
  const last = (shift + bits - 1) >> 3, unused = 32 - bits;
  const scale = format.depth && index ? 1 : 1 / (2 ** (kind === 'signed' ? bits - 1 : bits) - 1);
  return i => {
    let word = 0;
    for (let byte = last; byte >= first; byte--) word = (word << 8) | bytes[i * size + byte];
    word = (word >>> (shift & 7)) << unused;
    return kind === 'signed' ? Math.max(-1, (word >> unused) * scale) : (word >>> unused) * scale;
  };
}

const readPixel = (format, bytes, i = 0) => format.fields.map((_, index) => fieldReader(format, bytes, index)(i));

// Colours of 8 bits a channel are written as programs write them, as a D3DCOLOR.
function pixelText(format, values) {
  if (format.depth) return `depth ${Number(values[0].toPrecision(7))}${format.fields[1][0] ? `, stencil ${values[1]}` : ''}`;
  if (format.fields.some(([bits, , kind]) => bits > 8 || kind !== 'unsigned')) return numbers(values);
  return '0x' + [3, 0, 1, 2].map(i => Math.round(values[i] * 255).toString(16).padStart(2, '0')).join('');
}

// `fields` gives each of the canvas's channels its field, and `map` its value from 0 to 1.
function paintFields(canvas, {width, height, format}, bytes, fields, map = value => value) {
  const picture = new ImageData(width, height), out = picture.data.fill(255);
  for (const [channel, field] of fields.entries()) {
    const read = fieldReader(format, bytes, field), isSigned = format.fields[field][2] === 'signed';
    for (let i = 0, count = width * height; i < count; i++)
      out[4 * i + channel] = 255 * (isSigned ? (read(i) + 1) / 2 : map(read(i)));
  }
  showPicture(canvas, picture);
}

function showPicture(canvas, picture) {
  Object.assign(canvas, {width: picture.width, height: picture.height});
  canvas.getContext('2d').putImageData(picture, 0, 0);
}

// Depths crowd together, so the shades are spread over those that there are. Returns their range.
function paintDepth(canvas, image, bytes) {
  const read = fieldReader(image.format, bytes, 0);
  let near = 1, far = 0;
  for (let i = image.width * image.height; i--; ) {
    const depth = read(i);
    if (depth > 0 && depth < 1) [near, far] = [Math.min(near, depth), Math.max(far, depth)];
  }
  if (near >= far) [near, far] = [0, 1];
  paintFields(canvas, image, bytes, [0, 0, 0], depth => (depth >= 1 ? 0 : 1 - (0.85 * (depth - near)) / (far - near)));
  return [near, far];
}
