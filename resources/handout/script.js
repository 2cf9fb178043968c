for (const slider of document.querySelectorAll('input[type="range"]')) {
  slider.addEventListener('input', () => {
    for (const variant of slider.closest('section').querySelectorAll('[data-frames]'))
      variant.hidden = !variant.dataset.frames.split(' ').includes(slider.value);
  });
}

/** Returns whether the answer in `form` is correct, or undefined if there is none. */
function gradeAnswer(form) {
  const inputs = [...form.querySelectorAll('input')];
  const { key, tolerance } = inputs[0].dataset;
  if (key === undefined) {
    if (!inputs.some((choice) => choice.checked)) return undefined;
    return inputs.every((choice) => choice.checked === ('correct' in choice.dataset));
  }
  // A comma separates thousands before three digits, and decimals otherwise.
  const digits = inputs[0].value.normalize('NFKC').trim().replace(/,(?=\d{3}\b)/g, '').replace(',', '.');
  return digits === '' ? undefined : Math.abs(Number(digits) - Number(key)) <= Number(tolerance);
}

for (const form of document.forms) {
  let attemptCount = 0;
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const solution = form.querySelector('details');
    const isCorrect = solution ? gradeAnswer(form) : undefined;
    if (isCorrect === undefined) return;
    form.querySelector('.correct').hidden = !isCorrect;
    form.querySelector('.incorrect').hidden = isCorrect;
    const hint = form.querySelector('.hint');
    if (hint && !isCorrect && ++attemptCount === 1) hint.hidden = false;
    else solution.open = true;
  });
}
