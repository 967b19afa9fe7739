#include "ui/shell/launch.h"

int main(int argc, char** argv) {
    return gw::ui::launch(argc, argv);
}
