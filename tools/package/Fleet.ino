// Two ships sail east, and the Serial Monitor shows where they are.
#include <Sloop.h>

enum class Kind { position, speed };

using Layout = sloop::Layout<sloop::Column<Kind::position, int>, sloop::Column<Kind::speed, int>>;
sloop::World<Layout, 16> world;

void setup() {
    Serial.begin(115200);
    world.spawn<Kind::position, Kind::speed>(0, 3);
    world.spawn<Kind::position, Kind::speed>(10, 1);
}

void loop() {
    world.view<Kind::position, Kind::speed>().each([](int& position, int speed) {
        position += speed;
        Serial.println(position);
    });
    delay(1000);
}
