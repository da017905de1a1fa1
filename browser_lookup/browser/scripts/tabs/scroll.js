// Scrolls what a mouse wheel in the middle of the window would, or else the largest pane that
// can move. Returns whether anything moved.
async direction => {
  const root = document.scrollingElement;
  const sideways = direction === 'left' || direction === 'right';
  const sign = ['up', 'top', 'left'].includes(direction) ? -1 : 1;

  function isPane(el) {
    const spare = sideways ? el.scrollWidth - el.clientWidth : el.scrollHeight - el.clientHeight;
    return spare > 1 && /auto|scroll/.test(getComputedStyle(el)[sideways ? 'overflowX' : 'overflowY']);
  }

  function move(el) {
    const before = el.scrollTop + el.scrollLeft;
    const page = sideways ? Math.min(el.clientWidth, innerWidth) : Math.min(el.clientHeight, innerHeight);
    const step = direction === 'top' || direction === 'bottom' ? el.scrollHeight : page * 0.9;
    el.scrollBy({[sideways ? 'left' : 'top']: sign * step, behavior: 'instant'});
    return el.scrollTop + el.scrollLeft !== before;
  }

  function* everyElement(scope) {
    for (const el of scope.querySelectorAll('*')) {
      yield el;
      if (el.shadowRoot) yield* everyElement(el.shadowRoot);
    }
  }

  // What loads on sight starts only after the next frame has been drawn.
  const drawn = () => matchMedia('(scripting: none)').matches || new Promise(done => {
    requestAnimationFrame(() => requestAnimationFrame(() => done(true)));
    setTimeout(done, 1000, true); // a window that is out of sight draws nothing
  });
  const area = el => el.clientWidth * el.clientHeight;
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  for (let el = middle; el && el !== root; el = el.parentElement) {
    if (el.localName !== 'textarea' && isPane(el) && move(el)) return drawn();
  }
  if (root && move(root)) return drawn();
  const panes = [...everyElement(document)].filter(isPane).sort((a, b) => area(b) - area(a));
  return panes.length > 0 && move(panes[0]) && drawn();
}
