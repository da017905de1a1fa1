// The rows of tables and grids, and their order. Not a script by itself.

const CELLS = "[role=gridcell], [role=cell], [role=columnheader], [role=rowheader]";

// A table that lays out a page has long cells, whose lines stay apart. One that lays out a menu
// says that its rows are something else.
const isDataRow = (el, display) =>
  el.role === "row" ||
  (display === "table-row" &&
    !(el.role || el.ariaHasPopup) &&
    el.textContent.length < 2000 &&
    !el.querySelector("table, h1, h2, h3, li") &&
    tidy(el.textContent).length <= LINE_CHARS);

function inColumnOrder(row) {
  const children = [...childrenOf(row)];
  return children.every((child) => child.ariaColIndex || !tidy(child.data ?? child.textContent))
    ? children.sort((a, b) => (a.ariaColIndex ?? 0) - (b.ariaColIndex ?? 0))
    : children;
}

// A grid that draws only the rows in view keeps them in any order, and pinned columns apart.
function orderGrid(grid, rows, start) {
  let last = 0;
  const numbered = rows.splice(start).map((row) => [(last = row.gridRow ?? last), row]);
  for (const [, row] of numbered.sort((a, b) => a[0] - b[0])) {
    const before = rows.length > start && rows.at(-1);
    if (row.gridRow && before.gridRow === row.gridRow && !before.id && !row.id)
      before.name += ` | ${row.name}`;
    else rows.push(row);
  }
  const drawn = new Set(numbered.map(([number]) => number)).size;
  if (last && +grid.ariaRowCount > drawn) {
    rows.push({
      ...rows.at(-1),
      id: "",
      role: "text",
      name: `(${drawn} of ${+grid.ariaRowCount} rows. Scroll for others.)`,
    });
  }
}

/** As a header states it, or as its class does. */
function sortOrder(el) {
  const stated = el.ariaSort ?? (el.localName === "th" ? el.className : "");
  const order = /(?:^|[\s_-])(a|de)sc(?:ending)?(?!\S)/.exec(stated);
  return order ? `sorted ${order[1]}scending` : "";
}

function rowState(row) {
  const state = [
    row.ariaSelected === "true" && "selected",
    row.ariaExpanded && (row.ariaExpanded === "true" ? "expanded" : "collapsed"),
    row.ariaLevel > 1 && `level ${+row.ariaLevel}`,
  ];
  return state.filter(Boolean).join(", ");
}
