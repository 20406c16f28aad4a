// The picture in the middle: its views, zooming and panning, and what is drawn over it.

const HEAT = [[14, 17, 22], [38, 70, 140], [36, 150, 170], [90, 200, 110], [240, 215, 80], [245, 140, 60], [230, 60, 70], [255, 235, 240]];
const HEAT_COUNTS = [0, 1, 2, 3, 4, 8, 16, 32];
const LEVEL_COLOURS = [[70, 120, 230], [50, 190, 200], [90, 205, 110], [235, 220, 80], [245, 150, 60], [235, 75, 75], [215, 95, 215], [240, 240, 250]];

function blendAlong(colours, place) {
  const first = clamp(Math.floor(place), 0, colours.length - 2), part = clamp(place - first, 0, 1);
  return colours[first].map((channel, i) => channel + part * (colours[first + 1][i] - channel));
}

// Paints each pixel that has a colour in `palette`, over a dim copy of what the canvas shows.
function tint(canvas, codes, offset, palette) {
  const picture = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height), out = picture.data;
  for (let i = 0; i < out.length; i += 4) {
    const colour = palette[Math.min(codes[i / 2 + offset], 255)], light = (out[i] + out[i + 1] + out[i + 2]) / 765;
    for (let channel = 0; channel < 3; channel++) out[i + channel] = colour ? colour[channel] * (0.8 + 0.2 * light) : 16 + 60 * light;
  }
  showPicture(canvas, picture);
}

const palette = colourOf => Array.from({length: 256}, (_, code) => code && colourOf(code));

async function paintColour(canvas, image, event) {
  const bytes = await imageAfter(image, event);
  if (!image.format.depth) return paintFields(canvas, image, bytes, [0, 1, 2]);
  const [near, far] = paintDepth(canvas, image, bytes);
  return [[[255, 255, 255], number(near)], [[38, 38, 38], number(far)], [[0, 0, 0], '1']];
}

// Each paints the canvas and returns its legend, as pairs of a colour and a text.
const VIEWS = {
  'Colour': paintColour,
  'Alpha': async (canvas, image, event) => paintFields(canvas, image, await imageAfter(image, event), [3, 3, 3]),
  'Depth': paintColour,
  async 'Stencil'(canvas, image, event) {
    const read = fieldReader(image.format, await imageAfter(image, event), 1), seen = new Set();
    const codes = new Uint8Array(2 * image.width * image.height).map((_, i) => (i % 2 ? 0 : read(i / 2)));
    const colours = palette(code => LEVEL_COLOURS[(code - 1) % LEVEL_COLOURS.length]);
    for (const code of codes) if (code) seen.add(code);
    await paintColour(canvas, image, event);
    tint(canvas, codes, 0, colours);
    return [[[40, 40, 40], '0'], ...[...seen].sort((a, b) => a - b).slice(0, 16).map(code => [colours[code], code])];
  },
  async 'Tests'(canvas, image, event) {
    const draw = image.draws.includes(event) ? event.draw : null;
    const verdicts = await unpackWhole(image.width, image.height, 2, draw?.verdicts ?? []);
    await paintColour(canvas, image, event);
    tint(canvas, verdicts, 0, palette(code => verdictOf(code).colour));
    return VERDICTS.filter((_, code) => draw?.pixels[code]).map(({colour, name}) => [colour, name]);
  },
  async 'Overdraw'(canvas, image, event) {
    const tallies = await talliesAfter(image, event);
    let sum = 0;
    for (let i = 0; i < tallies.length; i += 2) sum += tallies[i];
    await paintColour(canvas, image, event);
    tint(canvas, tallies, 0, palette(count => blendAlong(HEAT, count <= 4 ? count : Math.log2(count) + 2)));
    const mean = `writes a pixel; ${((2 * sum) / tallies.length).toFixed(2)} on average`;
    return [...HEAT_COUNTS.map((count, i) => [HEAT[i], count < 32 ? count : '32+']).slice(1), [null, mean]];
  },
  async 'Mips'(canvas, image, event) {
    const tallies = await talliesAfter(image, event);
    await paintColour(canvas, image, event);
    tint(canvas, tallies, 1, palette(code => blendAlong(LEVEL_COLOURS, (code - 8) / 16)));
    return [[null, 'Mip level'], ...LEVEL_COLOURS.map((colour, level) => [colour, level < 7 ? level : '7+'])];
  },
};

// A group shows its end.
const momentOf = event => event.last ?? event;

function shownImage() {
  const {colour, depth} = momentOf(selection.event).shown;
  return selection.image ?? colour ?? depth ?? recording.presented;
}

// The depth buffer that goes with an image at the selected event.
function depthOf(image) {
  const event = momentOf(selection.event);
  if (image.format.depth) return image;
  return event.shown.colour === image ? event.shown.depth : (image.draws.findLast(draw => draw.index <= event.index) ?? image.draws[0])?.shown.depth;
}

class Viewer {
  #scale = 1;
  #origin = [0, 0];
  #fits = true;
  #mesh = null;
  #readout = null;
  #press = choices(byId('views'), Object.keys(VIEWS), view => select({view}));

  constructor() {
    const images = [...recording.images.values()], stage = byId('stage');
    const label = image => `${imageName(image)} · ${image.width}×${image.height} ${image.format.name}`;
    byId('target').append(element('option', 'Current target'), ...images.map(image => element('option', label(image))));
    byId('target').onchange = ({target}) => select({image: images[target.selectedIndex - 1]});
    byId('outline').onchange = () => this.#place();
    byId('zoom').onclick = () => ((this.#fits = true), this.#place());
    stage.onwheel = wheel => this.#zoom(wheel);
    stage.onpointerdown = down => this.#drag(down);
    stage.addEventListener('pointermove', move => this.#hover(move));
    new ResizeObserver(() => this.#place()).observe(stage);
  }

  async update() {
    const {view} = selection, event = momentOf(selection.event), canvas = byId('picture');
    const image = view === 'Depth' || view === 'Stencil' ? depthOf(shownImage()) : shownImage();
    const isMissing = !image || (view === 'Alpha' && image.format.depth);
    this.#press(view);
    const legend = isMissing ? canvas.getContext('2d').reset() : await VIEWS[view](canvas, image, event);
    const items = (legend ?? []).map(([colour, text]) => element('li', colour && dot(rgb(colour)), text));
    byId('legend').replaceChildren(...items);
    byId('notice').textContent = isMissing ? `There is no ${view.toLowerCase()} here.` : this.#notice(image, event, view);
    this.#readout = isMissing ? null : {image, bytes: await imageAfter(image, event)};
    this.#mesh = image?.draws.includes(selection.event) ? await loadMesh(selection.event.draw) : null;
    this.#place();
  }

  #notice(image, event, view) {
    const change = image.changes[changesUpTo(image, event) - 1];
    if (change.event.index > event.index) return 'Nothing has been drawn here yet. This is how the surface is first seen.';
    if (view === 'Tests' && !image.draws.includes(event)) return 'Select a draw to see what became of each of its pixels.';
    if (['Tests', 'Overdraw', 'Mips'].includes(view) &&
        (view === 'Tests' ? [event] : image.draws).some(({index, draw}) => index <= event.index && !draw.verdicts))
      return `The tests of some draws are ${LEFT_OUT}`;
    return change.complete ? '' : `The pixels of the last few draws are ${LEFT_OUT}`;
  }

  #pixelAt({clientX, clientY}) {
    const box = byId('stage').getBoundingClientRect(), {width, height} = byId('picture');
    const [x, y] = [clientX - box.left, clientY - box.top].map((at, axis) => Math.floor((at - this.#origin[axis]) / this.#scale));
    return x >= 0 && y >= 0 && x < width && y < height ? [x, y] : null;
  }

  #hover(move) {
    const pixel = this.#pixelAt(move), {image, bytes} = this.#readout ?? {};
    byId('hover').value = pixel && image
      ? `${pixel.join(', ')} · ${pixelText(image.format, readPixel(image.format, bytes, pixel[1] * image.width + pixel[0]))}`
      : '';
  }

  #zoom(wheel) {
    wheel.preventDefault();
    const box = byId('stage').getBoundingClientRect(), scale = clamp(this.#scale * 2 ** (-wheel.deltaY / 300), 1 / 16, 128);
    this.#origin = [wheel.clientX - box.left, wheel.clientY - box.top].map((at, axis) => at - ((at - this.#origin[axis]) * scale) / this.#scale);
    this.#scale = scale;
    this.#fits = false;
    this.#place();
  }

  // A press that does not move picks a pixel.
  #drag(down) {
    const stage = byId('stage'), start = this.#origin;
    let hasMoved = false;
    stage.setPointerCapture(down.pointerId);
    stage.onpointermove = move => {
      const shift = [move.clientX - down.clientX, move.clientY - down.clientY];
      if (!(hasMoved ||= Math.hypot(...shift) > 4)) return;
      this.#origin = start.map((at, axis) => at + shift[axis]);
      this.#fits = false;
      this.#place();
    };
    stage.onpointerup = () => {
      stage.onpointermove = stage.onpointerup = null;
      if (!hasMoved && this.#pixelAt(down)) select({pixel: this.#pixelAt(down), tab: 'Pixel'});
    };
  }

  #place() {
    const {clientWidth, clientHeight} = byId('stage'), picture = byId('picture'), MARGIN = 32;
    if (this.#fits) {
      const most = Math.max(1 / 16, Math.min((clientWidth - MARGIN) / picture.width, (clientHeight - MARGIN) / picture.height));
      this.#scale = most > 2 ? Math.floor(most) : most;
      this.#origin = [clientWidth - picture.width * this.#scale, clientHeight - picture.height * this.#scale].map(spare => Math.round(spare / 2));
    }
    picture.style.transform = `translate(${this.#origin[0]}px, ${this.#origin[1]}px) scale(${this.#scale})`;
    picture.style.imageRendering = this.#scale < 2 && this.#scale !== 1 ? 'auto' : 'pixelated';
    byId('zoom').textContent = `${Math.round(100 * this.#scale)}%`;
    this.#paintOverlay(clientWidth, clientHeight);
  }

  #paintOverlay(width, height) {
    const overlay = Object.assign(byId('overlay'), {width: width * devicePixelRatio, height: height * devicePixelRatio});
    const context = overlay.getContext('2d'), mesh = this.#mesh;
    const place = point => point.map((at, axis) => this.#origin[axis] + at * this.#scale);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.strokeStyle = '#3a4350';
    context.strokeRect(...this.#origin.map(at => at - 0.5), ...['width', 'height'].map(side => byId('picture')[side] * this.#scale + 1));
    context.lineWidth = mesh?.corners.length > 600 ? 0.5 : 1;
    if (mesh && byId('outline').checked) strokeMesh(context, mesh, edge => screenEdge(mesh, edge)?.map(place), '#ffe066b0');
    if (!selection.pixel) return;
    const [x, y] = place(selection.pixel.map(at => at + 0.5)), half = Math.max(this.#scale / 2 + 1, 5);
    for (const [colour, thickness] of [['#000', 4], ['#fff', 1.5]]) {
      Object.assign(context, {strokeStyle: colour, lineWidth: thickness});
      context.strokeRect(x - half, y - half, 2 * half, 2 * half);
    }
  }
}
