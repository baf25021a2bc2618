import { Component, type ReactNode } from 'react'
import { sentences } from '../../i18n/language.ts'
import { reloadAtHome } from '../navigation.tsx'
import { takeFocus } from './focus.ts'
import { Page, Problem } from './page.tsx'
import { words } from './words.ts'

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
      <Page title={words.appName}>
        <Problem title={words.crash.title} advice={sentences(words.crash.kept, words.crash.advice)}>
          <button type="button" className="button primary" ref={takeFocus} onClick={() => location.reload()}>
            {words.crash.reload}
          </button>
          <button type="button" className="button" onClick={reloadAtHome}>
            {words.crash.goHome}
          </button>
        </Problem>
      </Page>
    )
  }
}
