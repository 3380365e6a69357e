// suite/site/template.h: fills the HTML files of templates/ with JSON values.
//
//   {{key}}               the value, escaped; an integer has commas, and a real two decimals
//   {{key|url}}           the same, as a value in a URL's fragment
//   {{key|s}}             "s" unless the value is 1
//   {{#key}}...{{/key}}   once for each item of an array, or once for any other value that is set
//   {{^key}}...{{/key}}   if the value is not set: missing, null, false, zero or empty
//   {{>name}}             the file templates/NAME.html
//
// A key is looked up in the innermost item first, and `.` is that item. No tag writes a value
// unescaped, so nothing from a suite can become markup.
#ifndef WH_SUITE_SITE_TEMPLATE_H
#define WH_SUITE_SITE_TEMPLATE_H

#include "base/json.h"

// What `page` lacks is looked up in `site`.
void wh_template_fill(const char *name, const json_t *site, const json_t *page, wh_buffer_t *out);

#endif
