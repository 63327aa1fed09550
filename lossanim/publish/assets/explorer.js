// The slider only looks things up: every stop arrives with its figures worked out.
const explorer = document.querySelector("#explorer");
const { stops, curves, start } = JSON.parse(explorer.dataset.explorer);
const slider = explorer.querySelector("input");
const [square, label] = explorer.querySelector("#moving").children;

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function show() {
  const { texts, square: { side, tone, above, error } } = stops[slider.value];
  set(square, { class: tone, x: -side / 2, y: above ? -side : 0, width: side, height: side });
  set(label, { class: tone, y: above ? 25 : -11 });
  label.textContent = error;
  for (const each of explorer.querySelectorAll("[data-text]")) {
    each.textContent = texts[each.dataset.text];
  }
  for (const dot of explorer.querySelectorAll("[data-dot]")) {
    set(dot, { d: `M${curves[dot.dataset.dot][slider.value].join(" ")}h0.01` });
  }
  const value = explorer.querySelector(".control strong").textContent;
  const scores = `MAE ${texts.mae}, RMSE ${texts.rmse}, MSE ${texts.mse}, Huber ${texts.huber}`;
  set(slider, { "aria-valuetext": `${value}: ${scores}` });
}

slider.addEventListener("input", show);
explorer.querySelector("button").addEventListener("click", () => {
  slider.value = start;
  show();
});
show();
