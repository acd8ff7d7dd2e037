// The face and the layers.

#include "check.h"

static uint32_t shape(const Scene *scene, const char *name) {
    RigsmithShapeName names[ROOM];
    size_t count, index = 0;
    OK(rigsmith_solver_shape_names(scene->solver, names, ROOM, &count));
    while (index < count && !is(names[index].name, name)) {
        index++;
    }
    CHECK(index < count);
    return index;
}

static float weight_after(const Scene *scene, int frames, const char *name) {
    float weights[ROOM];
    advance(scene, frames);
    OK(rigsmith_instance_shape_weights(scene->hero, weights, scene->shapes));
    return weights[shape(scene, name)];
}

void test_face(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    OK(rigsmith_instance_set_blinking(hero, false));
    OK(rigsmith_instance_set_blink_seed(hero, 7));
    OK(rigsmith_instance_blink(hero));
    CHECK(weight_after(scene, 5, "eyeBlinkLeft") > 0.5f);
    OK(rigsmith_instance_set_emotion(hero, "happy", 1, 0));
    CHECK(weight_after(scene, 1, "mouthSmileLeft") > 0.5f);
    OK(rigsmith_instance_drive_shape(hero, shape(scene, "cheekPuff"), 0.25f));
    CHECK(weight_after(scene, 1, "cheekPuff") == 0.25f);
    OK(rigsmith_instance_set_wink(hero, RIGSMITH_SIDE_RIGHT, 1, 0));
    CHECK(weight_after(scene, 30, "eyeBlinkRight") > weight_after(scene, 0, "eyeBlinkLeft") + 0.5f);
    OK(rigsmith_instance_set_viseme(hero, "aa", 1));

    const char rhubarb[] = "{\"mouthCues\": [{\"start\": 0, \"end\": 2, \"value\": \"D\"}]}";
    RigsmithSpeech *lines[3];
    OK(rigsmith_speech_from_cues((RigsmithSpeechCue[]){{0, "aa"}, {1, "sil"}}, 2, &lines[0]));
    OK(rigsmith_speech_from_rhubarb((const uint8_t *)rhubarb, strlen(rhubarb), &lines[1]));
    OK(rigsmith_speech_from_text("Good morning to you all", &lines[2]));
    for (int index = 0; index < 3; index++) {
        float seconds;
        bool before, after;
        OK(rigsmith_speech_seconds(lines[index], &seconds));
        OK(rigsmith_instance_speak(hero, lines[index], 0.1f));
        OK(rigsmith_speech_free(lines[index]));
        advance(scene, 1);
        OK(rigsmith_instance_is_speaking(hero, &before));
        OK(rigsmith_instance_stop_speaking(hero));
        OK(rigsmith_instance_is_speaking(hero, &after));
        CHECK((index == 2 ? seconds > 0.5f : seconds == index + 1) && before && !after);
    }
}

void test_layers(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithText names[ROOM];
    RigsmithLayerState states[ROOM];
    RigsmithMaterial material;
    size_t count, body = 0;
    uint32_t face;
    float value;
    bool is_visible;
    OK(rigsmith_solver_find_bone(scene->solver, "face", &face));
    OK(rigsmith_solver_material_names(scene->solver, names, ROOM, &count));
    while (!is(names[body], "body")) {
        body++;
    }
    OK(rigsmith_instance_apply_preset(hero, "Both"));
    OK(rigsmith_inputs_set_touch_point(scene->inputs, 63, place(scene, "head")));
    CHECK(weight_after(scene, 4, "cheekPuff") > 0.8f);
    OK(rigsmith_instance_layer_parameter(hero, "Red", &value));
    OK(rigsmith_instance_material(hero, body, &material));
    OK(rigsmith_instance_is_visible(hero, face, &is_visible));
    CHECK(value == 1 && material.color[0] == 1 && material.color[1] == 0 && material.roughness > 0 && !is_visible);
    float factor[4];
    OK(rigsmith_instance_material_factor(hero, body, RIGSMITH_FACTOR_COLOR, factor));
    CHECK(factor[0] == 1 && factor[1] == 0 && factor[3] == 1);
    FAILS(rigsmith_instance_material_factor(hero, body, 99, factor), REFUSED, "FACTOR");
    OK(rigsmith_instance_layer_states(hero, states, ROOM, &count));
    CHECK(count >= 4 && is(states[0].layer, "Red") && is(states[0].state, "On"));

    OK(rigsmith_instance_add_layers(hero, "{\"name\": \"Extra\", \"parameters\": {\"größe\": 0}}"));
    OK(rigsmith_instance_set_layer_parameter(hero, "größe", 2));
    OK(rigsmith_instance_layer_parameter_names(hero, names, ROOM, &count));
    CHECK(is(names[count - 1], "größe"));
    OK(rigsmith_instance_remove_layers(hero, "Extra"));
    FAILS(rigsmith_instance_layer_parameter(hero, "größe", &value), REFUSED, "größe");
}
