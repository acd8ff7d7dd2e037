// Wind, the springs' weight and their reset. The sample has one spring, on a fingertip.

#include "check.h"

static float bend(const Scene *scene) {
    RigsmithTransform local;
    OK(rigsmith_instance_local(scene->hero, bone(scene, "leftLittleDistal"), &local));
    return local.rotation[1];
}

void test_springs(const Scene *scene) {
    advance(scene, 1);
    float still = bend(scene);
    FAILS(rigsmith_inputs_set_wind(scene->inputs, (float[]){NAN, 0, 0}), REFUSED, "wind");
    OK(rigsmith_inputs_set_wind(scene->inputs, (float[]){0, 0, 5}));
    advance(scene, 30);
    CHECK(fabsf(bend(scene) - still) > 0.1f);

    OK(rigsmith_instance_set_spring_weight(scene->hero, 0, 0.2f));
    advance(scene, 15);
    CHECK(fabsf(bend(scene) - still) < 1e-4f);

    OK(rigsmith_instance_set_spring_weight(scene->hero, 1, 0));
    OK(rigsmith_instance_reset_springs(scene->hero));
    advance(scene, 1);
    CHECK(fabsf(bend(scene) - still) > 0.1f);
}
