// In the syntax of 2009, so that any browser can run it. Both features came with iOS 15.4 and by Chromium 99.
if (!window.structuredClone || !window.CSSLayerBlockRule) {
  document.body.removeChild(document.getElementById('app'))
  document.getElementById('too-old').removeAttribute('hidden')
}
