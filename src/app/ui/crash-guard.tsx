import { Component, type ReactNode } from 'react'
import { text } from '../text.ts'
import { Page, Problem } from './page.tsx'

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
        <Problem title={text.crash.title} advice={text.crash.advice}>
          <button type="button" className="button primary" onClick={() => location.reload()}>
            {text.crash.reload}
          </button>
        </Problem>
      </Page>
    )
  }
}
