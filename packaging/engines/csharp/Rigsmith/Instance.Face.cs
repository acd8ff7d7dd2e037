// The face and the layers.

using System;
using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        public void SetEmotion(string emotion, float weight, float seconds = 0) =>
            Require(TrySetEmotion(emotion, weight, seconds));

        public bool TrySetEmotion(string emotion, float weight, float seconds = 0) =>
            Accepted(rigsmith_instance_set_emotion(this, emotion, weight, seconds));

        public void SetViseme(string viseme, float weight) => Require(TrySetViseme(viseme, weight));

        public bool TrySetViseme(string viseme, float weight) =>
            Accepted(rigsmith_instance_set_viseme(this, viseme, weight));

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

        public void SetWink(Side side, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_wink(this, side, weight, seconds));

        public void DriveShape(int shape, float weight) =>
            Check(rigsmith_instance_drive_shape(this, (uint)shape, weight));

        public string[] LayerParameterNames() => Names(this,
            (items, room, count) => rigsmith_instance_layer_parameter_names(this, (Text*)items, room, count));

        public void SetLayerParameter(string name, float value) => Require(TrySetLayerParameter(name, value));

        public bool TrySetLayerParameter(string name, float value) =>
            Accepted(rigsmith_instance_set_layer_parameter(this, name, value));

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

        /// <summary>The same into a list that is used again, which makes no garbage.</summary>
        public void LayerStates(List<KeyValuePair<string, string>> states)
        {
            UIntPtr count;
            Check(rigsmith_instance_layer_states(this, null, UIntPtr.Zero, &count));
            if (layerStates.Length < (int)count) layerStates = new LayerState[(int)count];
            fixed (LayerState* pinned = layerStates) Check(rigsmith_instance_layer_states(this, pinned, count, &count));
            states.Clear();
            for (int index = 0; index < (int)count; index++)
            {
                string layer = names.Read(this, layerStates[index].Layer);
                states.Add(new KeyValuePair<string, string>(layer, names.Read(this, layerStates[index].State)));
            }
        }

        LayerState[] layerStates = Array.Empty<LayerState>();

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

        public FactorValue MaterialFactor(int index, MaterialFactor factor)
        {
            FactorValue value;
            Check(rigsmith_instance_material_factor(this, (uint)index, factor, (Rotation*)&value));
            return value;
        }

        /// <summary>The JSON is a part of a rig file, so its offsets are in glTF's space.</summary>
        public void AddLayers(string json) => Check(rigsmith_instance_add_layers(this, json));

        public void RemoveLayers(string name) => Check(rigsmith_instance_remove_layers(this, name));
    }
}
