// The calls that take arrays, on spans: for part of a larger buffer, the stack, or an engine's native arrays.

// The .NET Framework has no spans, nor has Unity before 2021.2.
#if UNITY_2021_2_OR_NEWER || !(UNITY_5_3_OR_NEWER || NETFRAMEWORK)

using System;
using System.Collections.Generic;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        public void UpdateFrom(ReadOnlySpan<Trs> pose, float dt, Inputs inputs)
        {
            fixed (Trs* pinned = &GetReference(pose)) UpdateFrom(pinned, pose.Length, dt, inputs);
        }

        /// <summary>An empty pose plays the action.</summary>
        public void UpdateWith(ReadOnlySpan<Trs> pose, float dt, Inputs inputs, Stage stage)
        {
            fixed (Trs* pinned = &GetReference(pose)) UpdateWith(pinned, pose.Length, dt, inputs, stage);
        }

        public void ReadPose(Span<Trs> pose)
        {
            fixed (Trs* pinned = &GetReference(pose)) ReadPose(pinned, pose.Length);
        }

        public void ModelMatrix(int bone, Span<float> matrix)
        {
            fixed (float* pinned = &GetReference(matrix)) ModelMatrix(bone, pinned, matrix.Length);
        }

        public void ShapeWeights(Span<float> weights)
        {
            fixed (float* pinned = &GetReference(weights))
                Check(rigsmith_instance_shape_weights(this, pinned, (UIntPtr)weights.Length));
        }

        public void CapturePose(Span<float> values)
        {
            fixed (float* pinned = &GetReference(values)) CapturePose(pinned, values.Length);
        }

        public void SetPoseOverride(ReadOnlySpan<float> values, ReadOnlySpan<float> weights)
        {
            fixed (float* first = &GetReference(values), second = &GetReference(weights))
                SetPoseOverride(first, values.Length, second, weights.Length);
        }

        /// <summary>Writes as many probes as fit, and gives how many there are: MaxProbes at most.</summary>
        public int Probes(Span<Probe> room)
        {
            fixed (Probe* pinned = &GetReference(room)) return Probes(pinned, room.Length);
        }
    }

    public sealed unsafe partial class Inputs
    {
        public void SetShapeWeights(ReadOnlySpan<float> weights) => Require(TrySetShapeWeights(weights));

        public bool TrySetShapeWeights(ReadOnlySpan<float> weights)
        {
            fixed (float* pinned = &GetReference(weights))
                return Accepted(rigsmith_inputs_set_shape_weights(this, pinned, (UIntPtr)weights.Length));
        }
    }

    public sealed unsafe partial class Batch
    {
        public void Update(
            IReadOnlyList<Instance> instances, IReadOnlyList<Inputs> inputs, float dt, Span<float> matrices)
        {
            fixed (float* pinned = &GetReference(matrices)) Update(instances, inputs, dt, pinned, matrices.Length);
        }
    }

    public unsafe partial struct StagePose
    {
        public void ModelMatrix(int bone, Span<float> matrix)
        {
            fixed (float* pinned = &GetReference(matrix)) ModelMatrix(bone, pinned, matrix.Length);
        }
    }
}

#endif
