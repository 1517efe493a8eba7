/**
 * Returns the part of a widget that the page's template always provides.
 * @template {Element} T
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function part(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Makes a table sortable by its headings, and searchable by its text cells.
 * @param {Element} listing
 */
function setUpTable(listing) {
  const body = part(listing, "tbody", HTMLTableSectionElement);
  const search = part(listing, "input", HTMLInputElement);
  const headings = [...listing.querySelectorAll("th")];
  const rows = [...body.rows];
  const collator = new Intl.Collator(undefined, { numeric: true });

  headings.forEach((heading, column) => {
    const numeric = heading.classList.contains("n");
    heading.addEventListener("click", () => {
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
      const sign = descending ? -1 : 1;
      /** @type {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number} */
      const compare = (a, b) => {
        const [x, y] = [a.cells[column], b.cells[column]];
        if (!numeric) return sign * collator.compare(x.textContent, y.textContent);
        if (!x.dataset.v || !y.dataset.v) return Number(!x.dataset.v) - Number(!y.dataset.v); // undefined values go last
        return sign * (Number(x.dataset.v) - Number(y.dataset.v));
      };
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = descending ? "descending" : "ascending";
      body.append(...[...rows].sort(compare));
    });
  });

  search.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const row of rows) {
      row.hidden = ![...row.querySelectorAll("td:not(.n)")].some((cell) => cell.textContent.toLowerCase().includes(wanted));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    part(listing, "output", HTMLOutputElement).value = wanted ? `${shown} of ${rows.length} rows` : "";
  });
}

/**
 * Lets the pointer and the keyboard zoom, move and name the nodes of a picture.
 * @param {Element} figure
 */
function setUpNetwork(figure) {
  const view = part(figure, ".view", HTMLDivElement);
  const svg = part(view, "svg", SVGSVGElement);
  const box = svg.viewBox.baseVal;
  const { width, height } = box;
  const nodes = [...svg.querySelectorAll("circle")].filter((circle) => circle.firstChild).reverse(); // leaders are drawn last
  let current = -1;

  /** @type {(dx: number, dy: number) => void} Moves by shares of the view. */
  const move = (dx, dy) => {
    box.x = Math.min(Math.max(box.x + dx * box.width, 0), width - box.width);
    box.y = Math.min(Math.max(box.y + dy * box.height, 0), height - box.height);
  };
  /** @type {(factor: number, x?: number, y?: number) => void} Zooms about a point, given in shares of the view. */
  const zoom = (factor, x = 0.5, y = 0.5) => {
    const scale = Math.min(Math.max((width / box.width) * factor, 1), 30);
    box.x += x * (box.width - width / scale);
    box.y += y * (box.height - height / scale);
    [box.width, box.height] = [width / scale, height / scale];
    move(0, 0);
    view.classList.toggle("zoomed", scale > 1);
  };
  /** @type {(index: number) => void} */
  const name = (index) => {
    nodes[current]?.classList.remove("current");
    current = (index + nodes.length) % nodes.length;
    nodes[current].classList.add("current");
    part(figure, "output", HTMLOutputElement).value = nodes[current].textContent;
  };

  for (const button of figure.querySelectorAll("button")) {
    button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
  }
  for (const [index, node] of nodes.entries()) node.addEventListener("pointerenter", () => name(index));
  view.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) move(-event.movementX / view.clientWidth, -event.movementY / view.clientHeight);
  });
  view.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // the plain wheel scrolls the page
    event.preventDefault();
    const area = view.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 300), (event.clientX - area.left) / area.width, (event.clientY - area.top) / area.height);
  });

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
    0: () => zoom(0),
    n: () => name(current + 1),
    p: () => name(current - 1),
    ArrowLeft: () => move(-0.1, 0),
    ArrowRight: () => move(0.1, 0),
    ArrowUp: () => move(0, -0.1),
    ArrowDown: () => move(0, 0.1),
  };
  view.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}

/**
 * Offers a figure for download, so that the file need not hold it twice.
 * @param {Element} figure
 */
function setUpDownload(figure) {
  const svg = new XMLSerializer().serializeToString(part(figure, "svg", SVGSVGElement));
  part(figure, "a.picture", HTMLAnchorElement).href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

document.querySelectorAll("figure").forEach(setUpDownload);
document.querySelectorAll(".listing").forEach(setUpTable);
document.querySelectorAll(".network").forEach(setUpNetwork);
for (const tools of document.querySelectorAll(".tools")) tools.removeAttribute("hidden");
