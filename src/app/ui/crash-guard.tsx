import { Component, type ReactNode } from 'react'
import { paths } from '../paths.ts'
import { text } from '../text.ts'
import { words } from './crash-words.ts'
import { takeFocus } from './focus.ts'
import { Page, Problem } from './page.tsx'

/** By a reload, because a page never asks again for code that it has failed to fetch. */
function startAtHome(): void {
  history.replaceState(null, '', `#${paths.home}`)
  location.reload()
}

/** Shows a way back when a screen throws, or when its code cannot be fetched. */
export class CrashGuard extends Component<{ readonly children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false }

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true }
  }

  override componentDidMount(): void {
    addEventListener('hashchange', this.recover)
  }

  override componentWillUnmount(): void {
    removeEventListener('hashchange', this.recover)
  }

  private readonly recover = (): void => this.setState({ crashed: false })

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children
    return (
      <Page title={text.appName}>
        <Problem title={text.crash.title} advice={`${words.kept} ${text.crash.advice}`}>
          <button type="button" className="button primary" ref={takeFocus} onClick={() => location.reload()}>
            {text.crash.reload}
          </button>
          <button type="button" className="button" onClick={startAtHome}>
            {words.goHome}
          </button>
        </Problem>
      </Page>
    )
  }
}
