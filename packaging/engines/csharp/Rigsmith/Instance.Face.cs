// The face and the layers.

using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        public void SetEmotion(string emotion, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_emotion(this, emotion, weight, seconds));

        public void SetViseme(string viseme, float weight) => Check(rigsmith_instance_set_viseme(this, viseme, weight));

        public void Speak(Speech line, float seconds = 0) => Check(rigsmith_instance_speak(this, line, seconds));

        public void StopSpeaking() => Check(rigsmith_instance_stop_speaking(this));

        public bool IsSpeaking()
        {
            bool isSpeaking;
            Check(rigsmith_instance_is_speaking(this, &isSpeaking));
            return isSpeaking;
        }

        public void SetBlinking(bool isAutomatic) => Check(rigsmith_instance_set_blinking(this, isAutomatic));

        public void SetBlinkSeed(uint seed) => Check(rigsmith_instance_set_blink_seed(this, seed));

        public void Blink() => Check(rigsmith_instance_blink(this));

        public void DriveShape(int shape, float weight) =>
            Check(rigsmith_instance_drive_shape(this, (uint)shape, weight));

        public string[] LayerParameterNames() => Names(this,
            (items, room, count) => rigsmith_instance_layer_parameter_names(this, (Text*)items, room, count));

        public void SetLayerParameter(string name, float value) =>
            Check(rigsmith_instance_set_layer_parameter(this, name, value));

        public float LayerParameter(string name)
        {
            float value;
            Check(rigsmith_instance_layer_parameter(this, name, &value));
            return value;
        }

        public void ApplyPreset(string name) => Check(rigsmith_instance_apply_preset(this, name));

        /// <summary>Each layer, and the state that it is in.</summary>
        public KeyValuePair<string, string>[] LayerStates() => List(this,
            (items, room, count) => rigsmith_instance_layer_states(this, (LayerState*)items, room, count),
            (LayerState state) => new KeyValuePair<string, string>(state.Layer.ToString(), state.State.ToString()));

        public bool IsVisible(int bone)
        {
            bool isVisible;
            Check(rigsmith_instance_is_visible(this, (uint)bone, &isVisible));
            return isVisible;
        }

        public MaterialState Material(int index)
        {
            MaterialState material;
            Check(rigsmith_instance_material(this, (uint)index, &material));
            return material;
        }

        /// <summary>The JSON is a part of a rig file, so its offsets are in glTF's space.</summary>
        public void AddLayers(string json) => Check(rigsmith_instance_add_layers(this, json));

        public void RemoveLayers(string name) => Check(rigsmith_instance_remove_layers(this, name));
    }
}
