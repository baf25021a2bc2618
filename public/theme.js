// The page waits for this script, so that its first paint has the right theme. The app's modules run too late.
{
  /** For the browser's own bars: `--ground` of each theme. */
  const GROUNDS = { light: '#f3f0fc', dark: '#14122b' }
  const systemIsLight = matchMedia('(prefers-color-scheme: light)')
  let choice = storedChoice()

  function storedChoice() {
    try {
      return JSON.parse(localStorage.getItem('tandem.preferences')).theme
    } catch {
      return 'system'
    }
  }

  function show() {
    const light = choice === 'light' || (choice !== 'dark' && systemIsLight.matches)
    const theme = light ? 'light' : 'dark'
    document.documentElement.dataset.theme = theme
    document.querySelector('meta[name="color-scheme"]').content = theme
    document.querySelector('meta[name="theme-color"]').content = GROUNDS[theme]
  }

  show()
  systemIsLight.addEventListener('change', show)
  addEventListener('themechoice', ({ detail }) => {
    choice = detail
    show()
  })
}
