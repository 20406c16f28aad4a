// What is selected, and the start of the page. The body is aria-busy until all of it shows the selection.

const PANELS = {Pixel: pixelPanel, State: statePanel, Textures: texturesPanel, Shaders: shadersPanel, Vertices: verticesPanel};

const selection = {event: null, image: null, pixel: null, view: 'Colour', tab: 'Pixel', opaque: false};
let calls, viewer, pressTab;

async function panelContents({event, tab}) {
  if (tab === 'Pixel') return pixelPanel();
  const path = groupPath(event).join(' › ');
  return [
    element('div', path && element('p.faint', path), element('h2', eventTitle(event))),
    tab === 'State' || event.draw ? await PANELS[tab](event) : element('p.faint', 'Select a draw.'),
  ];
}

const refresh = latestOnly(async () => {
  await viewer.update();
  byId('panel').replaceChildren(...element('div', await panelContents(selection)).childNodes);
});

async function select(changes) {
  if (changes.tab && changes.tab !== selection.tab) byId('panel').scrollTop = 0;
  Object.assign(selection, changes);
  document.body.ariaBusy = true;
  pressTab(selection.tab);
  if (changes.event) calls.reveal();
  await refresh();
  document.body.ariaBusy = false;
}

function showTotals() {
  const {events, draws, frame, program, presented} = recording;
  const total = (count, one, many) => {
    const [figure, ...words] = counted(count, one, many).split(' ');
    return element('li', element('b', figure), ` ${words.join(' ')}`);
  };
  document.title = `Frame ${frame} of ${program}`;
  byId('subject').textContent = `${document.title} · ${presented.width}×${presented.height}`;
  byId('totals').append(
    total(events.filter(event => event.object).length, 'call'),
    total(draws.length, 'draw'),
    total(draws.reduce((sum, {draw}) => sum + draw.primitives * draw.instances, 0), 'primitive'),
    total(events.filter(CALL_FILTERS.Problems).length - 1, 'problem'));
}

function onKey(key) {
  const steps = {ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20, Home: -Infinity, End: Infinity}[key.key];
  if (!steps || key.target.matches('select, input[type="number"], input[type="search"]')) return;
  key.preventDefault();
  calls.move(steps);
}

async function start() {
  recording = await Recording.load();
  selection.event = recording.events.at(-1);
  showTotals();
  pressTab = choices(byId('tabs'), Object.keys(PANELS), tab => select({tab}));
  calls = new CallList();
  viewer = new Viewer();
  byId('previous').onclick = () => calls.move(-1);
  byId('next').onclick = () => calls.move(1);
  byId('timeline').oninput = ({target}) => calls.move(target.value - calls.place);
  document.onkeydown = onKey;
  await select({pixel: recording.chosenPixel});
}

start().catch(error => {
  byId('notice').textContent = `This page needs a browser from late 2025 or after, and all of its file. ${error}`;
  throw error;
});
