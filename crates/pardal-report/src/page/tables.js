// Sorts a table by the column whose heading is pressed: numbers highest first, text from A.
const collator = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const isText = heading.classList.contains("text");
  const was = heading.getAttribute("aria-sort");
  const ascending = was ? was === "descending" : isText;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");

  const compare = (rowA, rowB) => {
    const [a, b] = [rowA, rowB].map((row) => row.cells[heading.cellIndex]);
    const direction = ascending ? 1 : -1;
    if (isText) return direction * collator.compare(a.textContent, b.textContent);
    // Undefined values go last either way.
    if (!a.dataset.n || !b.dataset.n) return Number(!a.dataset.n) - Number(!b.dataset.n);
    return direction * (a.dataset.n - b.dataset.n);
  };
  const body = heading.closest("table").tBodies[0];
  body.append(...[...body.rows].sort(compare));
  heading.closest(".scroll").scrollTop = 0;
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}

// A second column of names stays in view beside the first, so it must know how wide that is.
const firstColumns = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.closest("table").style.setProperty("--first-column", `${target.getBoundingClientRect().width}px`);
  }
});
for (const heading of document.querySelectorAll("th:first-child")) firstColumns.observe(heading);
