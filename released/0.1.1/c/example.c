// Walks an exported character along a raised floor while it looks at a point. Usage: example RIG
// The rig needs a clip "walk", and foot contact and placement on.

#include <stdio.h>
#include <stdlib.h>

#include "rigsmith.h"

static void check(RigsmithStatus status) {
    if (status < RIGSMITH_OK) {
        fprintf(stderr, "%s\n", rigsmith_last_error());
        exit(EXIT_FAILURE);
    }
}

// Stands in for an engine's ray cast. The level is a floor at the height that `user` points to.
static bool cast(void *user, const RigsmithProbe *probe, RigsmithHit *hit) {
    float height = *(const float *)user, distance = probe->origin[1] - height;
    *hit = (RigsmithHit){.point = {probe->origin[0], height, probe->origin[2]}, .normal = {0, 1, 0}};
    return distance >= 0 && distance <= probe->length;
}

int main(int argc, char **argv) {
    if (argc != 2 || rigsmith_abi_version() < RIGSMITH_ABI_VERSION) {
        fprintf(stderr, "%s\n", argc != 2 ? "usage: example RIG" : "the library is older than the header");
        return EXIT_FAILURE;
    }
    RigsmithSolver *solver;
    RigsmithInstance *hero;
    RigsmithInputs *inputs;
    size_t bones;
    check(rigsmith_solver_load(argv[1], &solver));
    check(rigsmith_solver_bone_count(solver, &bones));
    check(rigsmith_solver_instance(solver, &hero));
    check(rigsmith_inputs_new(&inputs));
    check(rigsmith_instance_play(hero, "walk"));
    RigsmithTransform *pose = calloc(bones, sizeof *pose);

    const float dt = 1.0f / 60, lamp[3] = {2, 1.6f, 3};
    float ground = 0.1f;
    RigsmithTransform root = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    root.translation[1] = ground;
    float lowest = 1;
    for (int frame = 0; frame < 120; frame++) {
        root.translation[2] += 1.2f * dt;
        check(rigsmith_inputs_set_root(inputs, &root));
        check(rigsmith_inputs_set_look_at(inputs, lamp, 1));
        check(rigsmith_instance_update(hero, dt, inputs));
        check(rigsmith_instance_cast_probes(hero, inputs, cast, &ground));
        // A game copies this to its own bones.
        check(rigsmith_instance_read_pose(hero, pose, bones));

        RigsmithContactReport foot;
        if (rigsmith_instance_contact(hero, RIGSMITH_LIMB_LEFT_FOOT, &foot) == RIGSMITH_OK && foot.has_floor &&
            foot.height < lowest) {
            lowest = foot.height;
        }
    }
    printf("%zu bones, lowest sole: %.1f mm from the floor\n", bones, 1000 * (lowest < 0 ? -lowest : lowest));

    free(pose);
    rigsmith_inputs_free(inputs);
    rigsmith_instance_free(hero);
    rigsmith_solver_free(solver);
    return EXIT_SUCCESS;
}
