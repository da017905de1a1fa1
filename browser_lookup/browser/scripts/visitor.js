// A one-off visit opens no windows. Those that get past this are closed on sight.
window.open = () => null;
