import { THEME } from "../../../generated/report-page.ts";

export const STYLE = `${THEME}
body { margin: 0 auto; font: 14px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page) }
p { margin: .25rem 0; overflow-wrap: anywhere }
:focus-visible { outline: 2px solid var(--info); outline-offset: 2px }
button { font: inherit; color: inherit; background: none; cursor: pointer; text-align: inherit }
pre { background: var(--panel); margin: .3rem 0; padding: .4rem .6rem; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 12.5px }
body { display: grid; grid-template-columns: 17rem minmax(0, 1fr); gap: 2rem; max-width: 110rem; padding: 0 1.5rem }
aside { position: sticky; top: 0; height: 100vh; display: flex; flex-direction: column; padding: 1.25rem 0; min-width: 0 }
main { padding: 1.25rem 0 3rem } main:focus-visible { outline: 0 }
h1, h2 { font-size: 1.25rem; margin: 0 } h3 { font-size: 1rem; margin: 1.5rem 0 .5rem } h4 { font-size: 1em; margin: 0 0 .3rem }
h1, h2, h3, h4, summary, nav a, .verdict { overflow-wrap: anywhere }
a { color: var(--info) } summary { cursor: pointer }
kbd { font: 11px ui-monospace, monospace; color: var(--dim); border: 1px solid var(--line); border-radius: 4px; padding: 0 .3rem }
.skip { position: fixed; top: .25rem; z-index: 1; padding: .5rem; background: var(--page) } .skip:not(:focus) { clip-path: inset(50%) }
.row, .verdict { display: flex; flex-wrap: wrap; gap: .25rem .75rem; align-items: center; justify-content: space-between }
.links { display: flex; flex-wrap: wrap; gap: .5rem 1rem } .links a { text-decoration: none }
.badge { font-size: 12px; font-weight: 600; white-space: nowrap; border: 1px solid; border-radius: 1rem; padding: 0 .45rem }
nav a { display: block; color: inherit; text-decoration: none; border-radius: 6px; padding: .45rem .6rem; outline-offset: -2px !important }
nav a:hover, nav [aria-current=page] { background: var(--panel) }
#cases { position: relative; overflow: auto; margin-top: .75rem } #cases ol { list-style: none; margin: 0; padding: 0 }
#cases [aria-current=page] { box-shadow: inset 3px 0 var(--info) }
#runs { display: flex; flex-wrap: wrap; gap: .25rem; margin: .75rem 0 } #runs [aria-current=page] { border-radius: 6px 6px 0 0; box-shadow: inset 0 -3px var(--info) }
.sides { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 1rem }
.outputs .sides > div { border: 1px solid var(--line); border-radius: 8px; padding: .75rem }
.outputs h3, .choice h3 { margin: 0 }
pre { max-height: 28rem; overflow: auto; border-radius: 6px }
.answer { font: inherit; padding: .6rem .75rem; margin: .5rem 0 } .prompt { max-height: 14rem; border-left: 3px solid var(--bar) }
.file { border-top: 1px solid var(--line); padding-top: .5rem; margin-top: .5rem }
img, iframe { display: block; max-width: 100%; margin: .4rem 0; background: #fff; border: 1px solid var(--line); border-radius: 6px }
img { max-height: 28rem } iframe { width: 100%; height: 16rem; resize: vertical }
.checks { list-style: none; margin: 0; padding: 0 } .checks > li { border-top: 1px solid var(--line); padding: .6rem 0 }
.checks .sides > div { padding: 0 .75rem; border-left: 2px solid var(--line) }
.evidence, h4 { white-space: pre-wrap } .evidence { color: var(--dim) } .rubric { font-weight: 400 }
button { border: 1px solid var(--line); border-radius: 6px; padding: .2rem .6rem } button:hover { border-color: var(--info) }
.verdict { flex-wrap: nowrap } .verdict > :last-child { flex: none; max-width: 55%; text-align: right }
.verdict button + button { margin-left: .4rem }
.choice { background: var(--panel); border-radius: 8px; padding: .75rem; margin-top: 1rem }
.choice button { background: var(--page); padding: .45rem 1rem; font-weight: 600 } .choice .links { margin: .5rem 0 }
textarea { width: 100%; font: inherit; color: inherit; background: var(--page); border: 1px solid var(--dim); border-radius: 6px; padding: .6rem; resize: vertical }
.steps { font: 12.5px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; max-height: 28rem; overflow: auto; margin: .3rem 0; padding-left: 2.75rem }
.steps li { padding: .15rem 0 } .steps ::marker { color: var(--dim) }
#alert:not(:empty) { position: fixed; inset: auto 1rem 1rem; padding: .75rem; color: var(--error); background: var(--page); border: 2px solid; border-radius: 8px }
@media (max-width: 62rem) {
  body { display: block; padding: 0 .75rem } aside { position: static; height: auto; padding-bottom: 0 }
  #cases ol { display: flex; gap: .25rem } #cases li { flex: 0 0 14rem }
}
@media (max-width: 44rem) { .sides { grid-auto-flow: row; gap: .6rem } button { padding: .4rem .7rem } .keys, kbd { display: none } }
`;
