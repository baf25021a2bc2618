// Holds the CSS to `browserslist` in package.json. Each source of compatibility data knows features that the other
// misses: MDN's has color-mix() and `scale`, and Can I Use has container units and subgrid.

/** A browser that lacks one of these shows the same layout with less polish, or has no need of it. */
const HARMLESS = [
  'properties.-webkit-tap-highlight-color',
  'properties.-webkit-touch-callout',
  'properties.text-size-adjust',
  'properties.text-wrap',
  'properties.overscroll-behavior',
  'properties.resize',
  'selectors.-moz-progress-bar',
  'selectors.-webkit-progress-bar',
  'selectors.-webkit-progress-value',
]
const HARMLESS_IN_CAN_I_USE = [
  'css-overscroll-behavior',
  'css-resize',
  'extended-system-fonts',
  // Only Safari on a Mac lacks it.
  'css-touch-action',
]
/** The build rewrites this for older browsers. */
const LOWERED = ['css-nesting']

export default {
  plugins: ['stylelint-browser-compat', 'stylelint-no-unsupported-browser-features'],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    'plugin/browser-compat': [
      true,
      { allow: { features: HARMLESS, prefix: true, partialImplementation: true } },
    ],
    'plugin/no-unsupported-browser-features': [
      true,
      { ignore: [...HARMLESS_IN_CAN_I_USE, ...LOWERED], ignorePartialSupport: true },
    ],
    // Neither plugin reports these.
    'declaration-property-value-disallowed-list': { '/^overflow/': ['/clip/'] },
    'function-disallowed-list': ['light-dark', 'round', 'mod', 'rem'],
  },
}
