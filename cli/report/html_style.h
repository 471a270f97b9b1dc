// The HTML page's style sheet and script.
#ifndef TOPPLE_REPORT_HTML_STYLE_H
#define TOPPLE_REPORT_HTML_STYLE_H

extern const char html_style[], html_script[];

#endif
