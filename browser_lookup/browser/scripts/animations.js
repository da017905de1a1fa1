// Animations are not waited for. Not a script by itself.

/** Ends those that last at most `milliseconds`, and says whether any was running. */
function finishAnimations(milliseconds = Number.MAX_VALUE) {
  const running = document
    .getAnimations()
    .filter(({ playbackRate, playState }) => playbackRate && playState !== "finished")
    .filter(({ effect }) => effect?.getComputedTiming().endTime <= milliseconds);
  for (const animation of running) animation.finish();
  return running.length > 0;
}
