// Plays the run that rig-core/capi/tests/recording.rs records. Usage: replay RIG CALLS FRAMES

#include "check.h"

static void write_frame(const Scene *scene, FILE *frames) {
    float numbers[ROOM];
    for (uint32_t index = 0; index < scene->bones; index++) {
        OK(rigsmith_instance_model_matrix(scene->hero, index, numbers));
        fwrite(numbers, sizeof(float), 16, frames);
    }
    OK(rigsmith_instance_shape_weights(scene->hero, numbers, scene->shapes));
    fwrite(numbers, sizeof(float), scene->shapes, frames);
}

static RigsmithStatus speak(RigsmithInstance *hero, const char *text) {
    RigsmithSpeech *line;
    OK(rigsmith_speech_from_text(text, &line));
    OK(rigsmith_instance_speak(hero, line, 0));
    return rigsmith_speech_free(line);
}

#define ON(wanted, call)                                                                                               \
    if (strcmp(verb, wanted) == 0) {                                                                                   \
        return call;                                                                                                   \
    }

static RigsmithStatus call(RigsmithInstance *hero, RigsmithInputs *inputs, const char *verb, const char *name,
                           const float *n) {
    RigsmithTarget target = {RIGSMITH_TARGET_WORLD, {n[0], n[1], n[2]}, 0};
    RigsmithTransform root = at(n[0], n[1], n[2]);
    ON("play", rigsmith_instance_play(hero, name));
    ON("speak", speak(hero, name));
    ON("emotion", rigsmith_instance_set_emotion(hero, name, n[0], 0));
    ON("layer", rigsmith_instance_set_layer_parameter(hero, name, n[0]));
    ON("touch", rigsmith_inputs_set_touch_point(inputs, 0, n));
    ON("skip", rigsmith_instance_skip_easing(hero));
    ON("root", rigsmith_inputs_set_root(inputs, &root));
    ON("floor", rigsmith_inputs_set_floor(inputs, n[6], n, n + 3, 1));
    ON("air", rigsmith_inputs_clear_floor(inputs, n[0]));
    ON("look", rigsmith_inputs_set_look_at(inputs, n, n[3]));
    ON("point", rigsmith_inputs_set_pointing(inputs, &target, n[3]));
    ON("aim", rigsmith_instance_aim(hero, &target));
    ON("gesture", rigsmith_instance_gesture(hero, name, n[0]));
    ON("nod", rigsmith_instance_nod(hero, n[0], n[1], n[2]));
    ON("shake", rigsmith_instance_shake(hero, n[0], n[1], n[2]));
    ON("hold-left", rigsmith_instance_set_hand_weight(hero, RIGSMITH_SIDE_LEFT, n[0], n[1]));
    ON("grip", rigsmith_instance_set_grip_weight(hero, name, n[0], n[1]));
    ON("parameter", rigsmith_instance_set_blend_parameter(hero, name, n[0]));
    ON("override", rigsmith_instance_set_override_weight(hero, name, n[0], n[1]));
    ON("update", rigsmith_instance_update(hero, n[0], inputs));
    return RIGSMITH_NONE;
}

int main(int argc, char **argv) {
    Scene scene;
    CHECK(argc == 4);
    OK(rigsmith_solver_load(argv[1], &scene.solver));
    OK(rigsmith_solver_instance(scene.solver, &scene.hero));
    OK(rigsmith_inputs_new(&scene.inputs));
    OK(rigsmith_solver_bone_count(scene.solver, &scene.bones));
    OK(rigsmith_solver_shape_names(scene.solver, NULL, 0, &scene.shapes));
    FILE *calls = fopen(argv[2], "r"), *frames = fopen(argv[3], "wb");
    CHECK(calls && frames && scene.shapes <= ROOM);
    char verb[32], name[128];
    float n[7];
    while (fscanf(calls, "%31s %127[^\t] %f %f %f %f %f %f %f", verb, name, n, n + 1, n + 2, n + 3, n + 4, n + 5,
                  n + 6) == 9) {
        if (strcmp(verb, "frame") == 0) {
            write_frame(&scene, frames);
        } else {
            OK(call(scene.hero, scene.inputs, verb, name, n));
        }
    }
    return fclose(frames) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
