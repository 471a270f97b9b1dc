#include "report/html_style.h"

// The colours are those of the pictures.
const char html_style[] =
    ":root{color-scheme:dark;--dim:#93a1b8;--line:#273142;--red:#ff7a85;--green:#7be0ad;--golden:#ff5fd2;"
    "--run:#5ee6ff}\n"
    "*{box-sizing:border-box}\n"
    "body{max-width:1280px;margin:0 auto;padding:24px;background:#0e1219;color:#e6ebf5;"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:26px}h2{margin:36px 0 12px;font-size:19px}h3{margin:0;font-size:16px}\n"
    "h3,p,td{overflow-wrap:anywhere}p{margin:4px 0 12px;color:var(--dim)}a{color:inherit}\n"
    ".failed{color:var(--red)}.passed{color:var(--green)}.skipped{color:#f4e06d}\n"
    "nav a{display:inline-block;margin:0 8px 8px 0;padding:4px 14px;border:1px solid var(--line);"
    "border-radius:16px;text-decoration:none}\n"
    "article{margin:0 0 16px;padding:16px 20px;border:1px solid var(--line);border-radius:10px;background:#141922}\n"
    "pre{margin:0;overflow-x:auto;font:13px/1.55 ui-monospace,monospace}\n"
    ".row{display:grid;grid-template-columns:repeat(auto-fit,minmax(280px,1fr));gap:16px;margin-top:16px}\n"
    "figure{margin:0}figcaption{color:var(--dim);font-size:13px;text-align:center}\n"
    "img,svg{display:block;width:100%}img{border:1px solid var(--line);border-radius:6px}\n"
    ".slider{position:relative;--at:50%}\n"
    ".slider img+img{position:absolute;inset:0;clip-path:inset(0 0 0 var(--at))}\n"
    ".slider::after{content:'';position:absolute;inset:0 auto 0 var(--at);border-left:2px solid #fff9;"
    "pointer-events:none}\n"
    ".slider input{position:absolute;inset:0;width:100%;height:100%;margin:0;opacity:0;cursor:ew-resize}\n"
    ".slider:focus-within::after{border-color:var(--run)}\n"
    "svg path{fill:none;stroke-width:1.6;stroke-linecap:round;stroke-linejoin:round}\n"
    "svg text{fill:var(--dim);font-size:11px}\n"
    "svg .grid{stroke:var(--line);stroke-width:1}svg .limit{stroke:#f4e06d;stroke-width:1;stroke-dasharray:4}\n"
    ".expected{stroke:var(--golden);color:var(--golden);stroke-dasharray:3 4}\n"
    ".actual{stroke:var(--run);color:var(--run)}i{font-style:normal}\n"
    "table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:4px 10px;border-bottom:1px solid var(--line);text-align:right}\n"
    "th{color:var(--dim);font-weight:500}tr>:nth-child(-n+2){text-align:left}\n";

const char html_script[] =
    "addEventListener('input',e=>e.target.parentNode.style.setProperty('--at',e.target.value+'%'))";
