// A draw's vertices (see d3d9/inspect/vertices.c): the table, and wireframes before and after the vertex stage.

async function loadMesh(draw) {
  const {vertices, corners, size, inputs} = draw.mesh;
  const whole = (patches, bytes) => unpackWhole(patches[0]?.[2] ?? 0, 1, bytes, patches).then(all => all.buffer);
  const buffer = await whole(vertices, size), words = new Uint32Array(buffer), values = new Float32Array(buffer);
  const vector = (vertex, column) => values.subarray((vertex * size) / 4 + 1 + 4 * column).subarray(0, 4);
  return {
    ...draw.mesh,
    topology: draw.topology,
    corners: new Uint32Array(await whole(corners, 4)),
    count: buffer.byteLength / size,
    numberOf: vertex => words[(vertex * size) / 4],
    vector,
    position: vertex => vector(vertex, inputs.length),
  };
}

function* edgesOf({topology, corners}) {
  const sides = topology === 1 ? 1 : topology < 4 ? 2 : 3, isList = [1, 2, 4].includes(topology);
  for (let i = 0; i + sides <= corners.length; i += isList ? sides : 1) {
    const a = corners[topology === 6 ? 0 : i], b = corners[i + Math.min(1, sides - 1)], c = corners[i + 2];
    yield [a, b];
    if (sides === 3) yield* [[b, c], [c, a]];
  }
}

// `ends` gives an edge's two points on the canvas, or nothing.
function strokeMesh(context, mesh, ends, colour) {
  context.beginPath();
  for (const edge of edgesOf(mesh)) {
    const [from, to] = ends(edge) ?? [];
    if (!from) continue;
    if (mesh.topology === 1) context.rect(from[0] - 1.5, from[1] - 1.5, 3, 3);
    context.moveTo(...from);
    context.lineTo(...to);
  }
  context.strokeStyle = colour;
  context.stroke();
}

// An edge in the target's pixels, cut where it passes behind the camera.
function screenEdge(mesh, edge) {
  const NEAREST = 1e-4, [left, top, width, height] = mesh.viewport, ends = edge.map(mesh.position);
  if (mesh.pretransformed) return ends.map(([x, y]) => [x + 0.5, y + 0.5]);
  if (!ends.some(end => end[3] > NEAREST)) return null;
  return ends.map((end, i) => {
    const other = ends[1 - i], part = end[3] > NEAREST ? 0 : (NEAREST - end[3]) / (other[3] - end[3]);
    const [x, y, , w] = end.map((value, axis) => value + part * (other[axis] - value));
    return [left + ((1 + x / w) * width + 1) / 2, top + ((1 - y / w) * height + 1) / 2];
  });
}

const MESH_SIDE = 400, MESH_COLOUR = '#6cb2ffb0';

function meshCanvas() {
  const canvas = element('canvas', {width: MESH_SIDE, height: MESH_SIDE}), context = canvas.getContext('2d');
  context.lineWidth = 1.4;
  return [canvas, context];
}

// The positions as the program gave them. Dragging turns them.
function modelFigure(mesh) {
  const [canvas, context] = meshCanvas();
  const column = Math.max(0, mesh.inputs.findIndex(([name]) => name.startsWith('position')));
  const points = Array.from({length: mesh.count}, (_, vertex) => mesh.vector(vertex, column));
  const ranges = [0, 1, 2].map(axis => points.map(point => point[axis]).filter(Number.isFinite))
    .map(values => [Math.min(...values), Math.max(...values)]);
  const scale = (0.95 * MESH_SIDE) / (Math.hypot(...ranges.map(([low, high]) => high - low)) || 1);
  let [yaw, pitch] = mesh.pretransformed ? [0, Math.PI] : [0.6, 0.45];
  const project = vertex => {
    const [x, y, z] = ranges.map(([low, high], axis) => (points[vertex][axis] - (low + high) / 2) * scale);
    const away = z * Math.cos(yaw) - x * Math.sin(yaw);
    return [MESH_SIDE / 2 + x * Math.cos(yaw) + z * Math.sin(yaw), MESH_SIDE / 2 - y * Math.cos(pitch) - away * Math.sin(pitch)];
  };
  const paint = () => {
    context.clearRect(0, 0, MESH_SIDE, MESH_SIDE);
    strokeMesh(context, mesh, edge => edge.map(project), MESH_COLOUR);
  };
  canvas.onpointermove = move => {
    if (!move.buttons) return;
    yaw -= move.movementX / 80;
    pitch += move.movementY / 80;
    paint();
  };
  paint();
  return element('figure', canvas, element('figcaption', 'Before. Drag to turn.'));
}

// The viewport, and enough around it to see where the vertices went.
function screenFigure(mesh) {
  const [canvas, context] = meshCanvas(), [left, top, width, height] = mesh.viewport;
  const centre = [left + width / 2, top + height / 2], least = Math.max(width, height, 1) / 2;
  let reach = least;
  for (let vertex = 0; vertex < mesh.count; vertex++)
    for (const [axis, value] of (screenEdge(mesh, [vertex, vertex])?.[0] ?? []).entries())
      reach = Math.max(reach, Math.abs(value - centre[axis]) || 0);
  const scale = (0.46 * MESH_SIDE) / Math.min(reach, 8 * least);
  const place = point => point.map((value, axis) => MESH_SIDE / 2 + (value - centre[axis]) * scale);
  context.fillStyle = '#2a313c';
  context.fillRect(...place([left, top]), width * scale, height * scale);
  strokeMesh(context, mesh, edge => screenEdge(mesh, edge)?.map(place), MESH_COLOUR);
  return element('figure', canvas, element('figcaption', 'After, against the viewport.'));
}

function vertexTable(mesh, columns, firstColumn) {
  const PAGE = 100, body = element('tbody');
  const addRows = () => {
    for (const vertex of mesh.corners.subarray(body.rows.length, body.rows.length + PAGE)) {
      const cells = columns.map(([, count], i) =>
        Array.from(mesh.vector(vertex, firstColumn + i).subarray(0, count), value => element('td', number(value))));
      body.append(element('tr', element('th', body.rows.length), element('th', mesh.numberOf(vertex)), cells));
    }
  };
  const onscroll = ({target}) => target.scrollTop + 2 * target.clientHeight > target.scrollHeight && addRows();
  const headings = columns.map(([name, colSpan]) => element('th.text', {colSpan}, name));
  addRows();
  return element('div.scroll', {onscroll},
    element('table.numbers', element('thead', element('tr', element('th', '#'), element('th', 'vertex'), headings)), body));
}

async function verticesPanel({draw}) {
  const mesh = await loadMesh(draw), corners = mesh.corners.length;
  const total = [, 1, 2, 1, 3, 1, 1][draw.topology] * draw.primitives;
  return [
    element('div.meshes', modelFigure(mesh), screenFigure(mesh)),
    corners < total && element('p.faint', `Only the first ${counted(corners, 'corner')} were kept.`),
    draw.instances > 1 && element('p.faint', 'This is the first instance.'),
    element('h3', 'Before the vertex stage'),
    vertexTable(mesh, mesh.inputs, 0),
    element('h3', 'After the vertex stage'),
    vertexTable(mesh, mesh.outputs, mesh.inputs.length),
  ];
}
