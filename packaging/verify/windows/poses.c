// Plays an export's first clips with gaze, a floor and its grips, and prints each bone's matrix for each frame.
// The rig's path is read from standard input, since Windows gives no arguments in UTF-8.

#include "test/check.h"

enum { MOST_CLIPS = 4, FRAMES_OF_A_CLIP = 30, LONGEST_TEXT = 1024, MATRIX_NUMBERS = 16 };

// It lasts until the next call.
static const char *closed(RigsmithText text) {
    static char name[LONGEST_TEXT];
    snprintf(name, sizeof name, "%.*s", (int)text.length, (const char *)text.bytes);
    return name;
}

static void print_frames(const Scene *scene) {
    float matrix[MATRIX_NUMBERS];
    for (int frame = 0; frame < FRAMES_OF_A_CLIP; frame++) {
        OK(rigsmith_instance_update(scene->hero, 1.0f / 30, scene->inputs));
        for (uint32_t index = 0; index < scene->bones; index++) {
            OK(rigsmith_instance_model_matrix(scene->hero, index, matrix));
            for (int number = 0; number < MATRIX_NUMBERS; number++) {
                // Nine digits tell any two floats apart.
                printf("%.9g ", matrix[number]);
            }
            puts("");
        }
    }
}

int main(void) {
    char path[LONGEST_TEXT] = {0};
    CHECK(fread(path, 1, sizeof path - 1, stdin) > 0);
    Scene scene;
    OK(rigsmith_solver_load(path, &scene.solver));
    OK(rigsmith_solver_bone_count(scene.solver, &scene.bones));
    OK(rigsmith_solver_instance(scene.solver, &scene.hero));
    OK(rigsmith_inputs_new(&scene.inputs));
    OK(rigsmith_inputs_set_look_at(scene.inputs, (float[]){2, 2, 3}, 1));
    OK(rigsmith_inputs_set_floor(scene.inputs, RIGSMITH_LIMB_LEFT_FOOT, (float[]){0, 0.1f, 0}, (float[]){0, 1, 0}, 1));
    OK(rigsmith_instance_set_grip_weight(scene.hero, "sword", 1, 0.2f));

    RigsmithText clips[MOST_CLIPS];
    size_t count;
    OK(rigsmith_solver_clip_names(scene.solver, clips, MOST_CLIPS, &count));
    CHECK(count > 0);
    for (size_t clip = 0; clip < count && clip < MOST_CLIPS; clip++) {
        OK(rigsmith_instance_play(scene.hero, closed(clips[clip])));
        print_frames(&scene);
    }
    return EXIT_SUCCESS;
}
