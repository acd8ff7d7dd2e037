// Picking up, putting down, sockets and single fingers.

#include "check.h"

static bool is_at(const Scene *scene, RigsmithPropLocation wanted, bool is_moving) {
    RigsmithPropLocation location;
    bool is_handling;
    OK(rigsmith_instance_prop_location(scene->hero, "sword", &location));
    OK(rigsmith_instance_is_handling(scene->hero, "sword", &is_handling));
    return location == wanted && is_handling == is_moving;
}

static float prop_from(const Scene *scene, const RigsmithTransform *other) {
    RigsmithTransform prop;
    OK(rigsmith_instance_prop_transform(scene->hero, "sword", &prop));
    const float *a = prop.translation, *b = other->translation;
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

void test_handling(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithTransform socket, table = at(-0.25f, 1, 0.35f);
    FAILS(rigsmith_instance_pick_up(hero, "spoon", &table, 1), REFUSED, "spoon");
    WAS(NOT_FOUND);
    FAILS(rigsmith_instance_pick_up(hero, "sword", NULL, 1), REFUSED, "cannot pick up");
    WAS(INVALID);
    CHECK(is_at(scene, RIGSMITH_PROP_NOWHERE, false));
    OK(rigsmith_instance_pick_up(hero, "sword", &table, 0.5f));
    advance(scene, 2);
    CHECK(is_at(scene, RIGSMITH_PROP_WORLD, true) && prop_from(scene, &table) < 1e-5f);
    advance(scene, 40);
    CHECK(is_at(scene, RIGSMITH_PROP_HAND, false));
    FAILS(rigsmith_instance_hand_over(hero, "sword", "sword", 1), REFUSED, "cannot hand over");

    float tip[3];
    memcpy(tip, place(scene, "rightIndexDistal"), sizeof tip);
    FAILS(rigsmith_instance_set_finger_curl(hero, RIGSMITH_SIDE_RIGHT, 5, 1, 0), REFUSED, "RIGSMITH_FINGER");
    OK(rigsmith_instance_set_finger_curl(hero, RIGSMITH_SIDE_RIGHT, RIGSMITH_FINGER_INDEX, -1, 0));
    advance(scene, 1);
    const float *lifted = place(scene, "rightIndexDistal");
    CHECK(hypotf(hypotf(lifted[0] - tip[0], lifted[1] - tip[1]), lifted[2] - tip[2]) > 0.02f);

    size_t count;
    OK(rigsmith_solver_socket_names(scene->solver, NULL, 0, &count));
    CHECK(count == 6);
    FAILS(rigsmith_instance_holster(hero, "sword", "pocket", 1), REFUSED, "pocket");
    OK(rigsmith_instance_holster(hero, "sword", "leftHip", 0.5f));
    advance(scene, 40);
    OK(rigsmith_instance_socket_transform(hero, "leftHip", &socket));
    CHECK(is_at(scene, RIGSMITH_PROP_SOCKET, false) && prop_from(scene, &socket) < 0.2f);
    OK(rigsmith_instance_pick_up(hero, "sword", NULL, 0));
    OK(rigsmith_instance_put_down(hero, "sword", &table, 0.5f));
    advance(scene, 40);
    CHECK(is_at(scene, RIGSMITH_PROP_WORLD, false) && prop_from(scene, &table) < 1e-5f);
}
