// The list of calls. Only the rows in sight exist, so its length costs nothing.

const ROW_HEIGHT = 26;
const TOPOLOGIES = [, 'point', 'line', 'line', 'triangle', 'triangle', 'triangle'];
const CALL_FILTERS = {
  'Draws': event => event.kind !== 'call' || event.changes.length || event.rejection || event.name === 'Clear',
  'All calls': () => true,
  'Problems': event => event.kind === 'present' || event.rejection || (event.draw && drawProblem(event.draw)),
};

const primitivesText = ({primitives, topology, instances}) =>
  counted(primitives, TOPOLOGIES[topology]) + (instances > 1 ? ` × ${instances}` : '');
const markerColour = event => '#' + event.colour.toString(16).padStart(6, '0');

class CallList {
  rows = [];
  #filter = 'Draws';
  #press = choices(byId('call-filter'), Object.keys(CALL_FILTERS), name => this.#refill(name));

  constructor() {
    byId('search').oninput = () => this.#refill(this.#filter);
    byId('call-list').onscroll = () => this.#paint();
    new ResizeObserver(() => this.#paint()).observe(byId('call-list'));
    this.#refill(this.#filter);
  }

  #refill(filter) {
    const sought = byId('search').value.toLowerCase();
    const isHidden = group => group && (group.folded || isHidden(group.parent));
    const matches = event => event && (`${event.name} ${event.list ?? ''}`.toLowerCase().includes(sought) || matches(event.parent));
    this.#press((this.#filter = filter));
    this.rows = recording.events.filter(event => CALL_FILTERS[filter](event) && (sought ? matches(event) : !isHidden(event.parent)));
    byId('call-rows').style.height = `${this.rows.length * ROW_HEIGHT}px`;
    byId('timeline').max = this.rows.length - 1;
    this.reveal();
  }

  // The row of the selected event, or of the last one before it.
  get place() {
    return Math.max(0, this.rows.findLastIndex(event => event.index <= selection.event.index));
  }

  move(steps) {
    if (this.rows.length) select({event: this.rows[clamp(this.place + steps, 0, this.rows.length - 1)]});
  }

  reveal() {
    const list = byId('call-list'), top = this.place * ROW_HEIGHT;
    list.scrollTop = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
    byId('timeline').value = this.place;
    this.#paint();
  }

  #paint() {
    const list = byId('call-list'), first = Math.floor(list.scrollTop / ROW_HEIGHT);
    const rows = this.rows.slice(first, first + list.clientHeight / ROW_HEIGHT + 2);
    byId('call-rows').replaceChildren(...rows.map((event, i) => this.#row(event, first + i)));
  }

  #fold(group) {
    const onclick = click => {
      click.stopPropagation();
      group.folded = !group.folded;
      const top = byId('call-list').scrollTop;
      this.#refill(this.#filter);
      byId('call-list').scrollTop = top;
    };
    return element('span.fold', {onclick}, group.folded ? '▸' : '▾');
  }

  #row(event, place) {
    const problem = event.draw && drawProblem(event.draw);
    const brief = event.draw ? primitivesText(event.draw) : splitList(event.list ?? '').map(([, value]) => value).join(', ');
    return element(`div.call.${event.rejection ? 'rejected' : event.kind}`,
      {
        style: `top: ${place * ROW_HEIGHT}px; padding-left: ${12 + 14 * Math.min(event.level, 8)}px`,
        ariaCurrent: event === selection.event,
        title: event.draw?.why ?? event.rejection ?? '',
        onclick: () => select({event, tab: selection.tab === 'Pixel' && !selection.pixel ? 'State' : selection.tab}),
      },
      event.kind === 'group' && this.#fold(event),
      'colour' in event && dot(markerColour(event)),
      event.draw && element('span.number', event.number),
      element('span.name', event.name),
      element('span.brief', brief),
      problem && badge(problem.name, rgb(problem.colour)));
  }
}
