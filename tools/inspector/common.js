// Small tools for the whole page. Text from the program only ever becomes a text node, never markup.
'use strict';

const byId = id => document.getElementById(id);

// element('td.text', {title: 'x'}, 'a', child). Null, false and empty children are left out.
function element(kind, ...children) {
  const [tag, ...classes] = kind.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

// A row of buttons of which one is pressed. Returns a function that presses one.
function choices(container, names, choose) {
  const press = chosen => buttons.forEach((button, i) => (button.ariaPressed = names[i] === chosen));
  const buttons = names.map(name => element('button', {onclick: () => choose(name)}, name));
  container.replaceChildren(...buttons);
  return press;
}

// Wraps slow work so that runs never overlap, and only the last of those that waited takes place.
function latestOnly(work) {
  let running = null, wanted = false;
  async function drain() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= Promise.resolve().then(drain));
  };
}

const counted = (count, one, many = one + 's') => `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
const number = value => String(Number(value.toPrecision(5)));
const numbers = values => Array.from(values, number).join(', ');
const floats = bits => [...new Float32Array(Uint32Array.from(bits).buffer)];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rgb = colour => `rgb(${colour})`;
const dot = colour => element('span.dot', {style: `background: ${colour}`});
const badge = (text, colour) => element('span.badge', {style: `color: ${colour}`}, text);

function swatch(rgba) {
  const colour = rgba.slice(0, 3).map(channel => Math.round(clamp(channel || 0, 0, 1) * 255));
  return element('span.swatch', {style: `background: ${rgb(colour)}`});
}

// Splits the trace's "a=1, b={2, 3}" at its outermost commas, into [name, value].
function splitList(text) {
  const items = [];
  for (let at = 0, start = 0, depth = 0; at <= text.length; at++) {
    depth += '{('.includes(text[at]) - '})'.includes(text[at]);
    if (at === text.length || (text[at] === ',' && !depth)) {
      if (at > start) items.push(text.slice(start, at).trim());
      start = at + 1;
    }
  }
  return items.map(item => /^(?:([^={]*)=)?(.*)$/s.exec(item).slice(1));
}
