#include "import/importer.h"
void import_rube(importer *self, json_t *root) {
    (void)root;
    import_refuse(self, "not yet");
}
