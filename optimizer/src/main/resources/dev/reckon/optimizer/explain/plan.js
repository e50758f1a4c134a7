"use strict";
const BOX = { width: 260, height: 66, gapX: 18, gapY: 34 };
const byId = (id) => document.getElementById(id);
const explanation = JSON.parse(byId("data").textContent);
const count = (rows) => (rows < 1e12 ? Math.round(rows).toLocaleString("en") : rows.toExponential(1));

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

// An operator stands above its first input, so a pipeline is one straight line. Each further input goes as far left as
// the earlier ones allow. Returns the rightmost column that the subtree takes at each depth.
function arrange(node) {
  const extent = [];
  for (const input of node.inputs) {
    const below = arrange(input);
    input.offset = 1 + Math.max(-1, ...extent.slice(0, below.length));
    below.forEach((column, depth) => (extent[depth] = input.offset + column));
  }
  return [0, ...extent];
}

function drawEdge(from, to, rows, className) {
  const [x1, y1, x2, y2] = [from.x + BOX.width / 2, from.y, to.x + BOX.width / 2, to.y + BOX.height];
  const path = document.createElementNS(byId("edges").namespaceURI, "path");
  path.setAttribute("d", `M${x1} ${y1} C${x1} ${y2 + BOX.gapY / 4} ${x2} ${y1 - BOX.gapY / 4} ${x2} ${y2}`);
  path.setAttribute("stroke-width", Math.min(30, 1 + 2.2 * Math.log10(1 + rows)));
  path.setAttribute("class", className);
  byId("edges").appendChild(path);
}

function draw(node, column, depth) {
  node.x = 2 + column * (BOX.width + BOX.gapX);
  node.y = 2 + depth * (BOX.height + BOX.gapY);
  node.box = add(byId("tree"), "button", "", node.worst ? "operator worst" : "operator");
  node.box.style.cssText = `left:${node.x}px;top:${node.y}px;width:${BOX.width}px;height:${BOX.height}px`;
  node.box.onclick = () => select(node);
  add(node.box, "span", node.operator, "name");
  add(node.box, "span", node.summary || "\u00a0", "summary");
  const actual = "actual_rows" in node ? `, actual ${count(node.actual_rows)}` : "";
  add(node.box, "span", `${count(node.rows)} by ${node.source}${actual}`, "figures");
  for (const input of node.inputs) {
    draw(input, column + input.offset, depth + 1);
    drawEdge(input, node, input.rows, "estimate");
    if ("actual_rows" in input) drawEdge(input, node, input.actual_rows, "actual");
  }
}

function select(node) {
  document.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  node.box.setAttribute("aria-pressed", "true");
  const lines = [
    [node.operator, node.summary],
    ["estimated rows", `${count(node.rows)}, by ${node.source}`],
    ...("actual_rows" in node ? [["actual rows", count(node.actual_rows) + (node.worst ? ", the worst estimate" : "")]] : []),
    ["cost with inputs", `${node.cost.toPrecision(3)} ms`],
    ...Object.entries(node.details ?? {}),
    ...(node.columns ?? []).map((c) => [c.name, (c.facts && `facts: ${c.facts}; `) + `estimates: ${c.estimates}`]),
  ];
  byId("selected").replaceChildren();
  for (const [label, text] of lines) {
    add(byId("selected"), "dt", label);
    add(byId("selected"), "dd", text);
  }
}

function showFiring(index) {
  const { firings } = explanation;
  const firing = firings[index];
  Object.assign(byId("previous"), { disabled: index <= 0, onclick: () => showFiring(index - 1) });
  Object.assign(byId("next"), { disabled: index >= firings.length - 1, onclick: () => showFiring(index + 1) });
  byId("step").textContent = firing
    ? `${index + 1} of ${firings.length}: ${firing.rule} (${firing.phase}, ${firing.ms.toFixed(2)} ms)`
    : "No rule fired.";
  byId("diff").replaceChildren();
  for (const line of firing?.diff ?? []) {
    add(byId("diff"), "div", line, { "+": "added", "-": "removed" }[line[0]]);
  }
}

const { plan } = explanation;
const extent = arrange(plan);
byId("tree").style.width = `${(1 + Math.max(...extent)) * (BOX.width + BOX.gapX)}px`;
byId("tree").style.height = `${extent.length * (BOX.height + BOX.gapY)}px`;
byId("headline").textContent = `Estimated rows: ${count(plan.rows)}. Planned in ${explanation.planning_ms.toFixed(1)} ms.`;
explanation.notes.forEach((note) => add(byId("notes"), "li", note));
draw(plan, 0, 0);
select(plan);
showFiring(0);
