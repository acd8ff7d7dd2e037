// Foot placement, by the list of probes and by the callback.

#include "check.h"

// A level floor at the height that `user` points to, which is object 2.
static bool cast(void *user, const RigsmithProbe *probe, RigsmithHit *hit) {
    float height = *(const float *)user, far = probe->origin[1] - height;
    *hit = (RigsmithHit){{probe->origin[0], height, probe->origin[2]}, {0, 1, 0}, .moving_floor = 3};
    return probe->direction[1] == -1 && far >= 0 && far <= probe->length;
}

void test_placement(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithTransform lift = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    RigsmithProbe probes[6];
    RigsmithHit hit;
    size_t count;
    float height = 0.1f, factor, velocity[3];
    uint32_t object = 2;
    OK(rigsmith_instance_play(hero, "idle"));
    OK(rigsmith_inputs_set_object(scene->inputs, object, &lift));
    advance(scene, 1);
    const float ankle = place(scene, "leftFoot")[1];
    for (int frame = 0; frame < 60; frame++) {
        OK(rigsmith_instance_probes(hero, probes, 6, &count));
        CHECK(count > 0 && count <= 6);
        for (size_t index = 0; index < count; index++) {
            OK(rigsmith_instance_set_hit(hero, scene->inputs, probes[index].id,
                                         cast(&height, &probes[index], &hit) ? &hit : NULL));
        }
        advance(scene, 1);
    }
    CHECK(fabsf(place(scene, "leftFoot")[1] - ankle - height) < 0.005f);

    for (int frame = 0; frame < 10; frame++) {
        OK(rigsmith_instance_cast_probes(hero, scene->inputs, cast, &height));
        lift.translation[1] += 0.02f;
        height += 0.02f;
        OK(rigsmith_inputs_set_object(scene->inputs, object, &lift));
        advance(scene, 1);
    }
    CHECK(fabsf(place(scene, "leftFoot")[1] - ankle - height) < 0.005f);
    hit.point[1] = NAN;
    FAILS(rigsmith_instance_set_hit(hero, scene->inputs, probes[0].id, &hit), REFUSED, "finite");

    OK(rigsmith_instance_set_grounded(hero, false));
    advance(scene, 60);
    CHECK(fabsf(place(scene, "leftFoot")[1] - ankle) < 0.005f);

    OK(rigsmith_instance_set_speed_factor_applied(hero, true));
    OK(rigsmith_instance_cross_fade(hero, "walk", 0));
    advance(scene, 1);
    OK(rigsmith_instance_speed_factor(hero, &factor));
    OK(rigsmith_instance_clip_velocity(hero, velocity));
    CHECK(factor == 1 && fabsf(velocity[2] - 1.2f) < 0.05f);
    OK(rigsmith_inputs_set_floor_object(scene->inputs, RIGSMITH_LIMB_LEFT_FOOT, &object));
    object = 8;
    FAILS(rigsmith_inputs_set_floor_object(scene->inputs, RIGSMITH_LIMB_LEFT_FOOT, &object), REFUSED, "0 to 7");
}
