using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>One character: what it is playing, its weights, and its pose. rigsmith.h describes each call.</summary>
    public sealed unsafe partial class Instance : Handle
    {
        /// <summary>Room for a pose on its way in, so that the game's own array is left alone.</summary>
        Trs[] converted;
        readonly NamePool names = new NamePool();

        internal Instance(int boneCount, Maker make) : base(Make(make)) { converted = new Trs[boneCount]; }

        protected override bool ReleaseHandle() => rigsmith_instance_free(handle) == OK;

        public Instance Clone() =>
            new Instance(converted.Length, (out IntPtr made) => rigsmith_instance_clone(this, out made));

        /// <summary>Solves a frame on the action that is playing.</summary>
        public void Update(float dt, Inputs inputs) => Check(rigsmith_instance_update(this, dt, inputs));

        /// <summary>Solves a frame on the game's own animated pose: a local transform for each bone.</summary>
        public void UpdateFrom(Trs[] pose, float dt, Inputs inputs)
        {
            fixed (Trs* pinned = pose) UpdateFrom(pinned, Count(pose), dt, inputs);
        }

        void UpdateFrom(Trs* pose, int count, float dt, Inputs inputs)
        {
            fixed (Trs* given = Converted(pose, count))
                Check(rigsmith_instance_update_from(this, given, (UIntPtr)count, dt, inputs));
        }

        /// <summary>Either of those, with the game's own stages. The pose may be null.</summary>
        public void UpdateWith(Trs[] pose, float dt, Inputs inputs, Stage stage)
        {
            fixed (Trs* pinned = pose) UpdateWith(pinned, Count(pose), dt, inputs, stage);
        }

        void UpdateWith(Trs* pose, int count, float dt, Inputs inputs, Stage stage)
        {
            using (var loan = Loan.Begin())
            fixed (Trs* given = Converted(pose, count))
                Check(rigsmith_instance_update_with(
                    this, given, (UIntPtr)count, dt, inputs, Loan.OnStage, loan.Add(stage)));
        }

        Trs[] Converted(Trs* pose, int count)
        {
            if (count == 0) return null;
            if (converted.Length < count) converted = new Trs[count];
            for (int bone = 0; bone < count; bone++) converted[bone] = pose[bone].Converted;
            return converted;
        }

        public void SkipEasing() => Check(rigsmith_instance_skip_easing(this));

        public void Settle(Inputs inputs) => Check(rigsmith_instance_settle(this, inputs));

        /// <summary>Writes each bone's solved transform, relative to its parent.</summary>
        public void ReadPose(Trs[] pose)
        {
            fixed (Trs* pinned = pose) ReadPose(pinned, Count(pose));
        }

        void ReadPose(Trs* pose, int count)
        {
            Check(rigsmith_instance_read_pose(this, pose, (UIntPtr)count));
            Conversion.Pose(pose, count);
        }

        public Trs Local(int bone)
        {
            Trs local;
            Check(rigsmith_instance_local(this, (uint)bone, &local));
            return local.Converted;
        }

        /// <summary>Writes sixteen numbers, by columns.</summary>
        public void ModelMatrix(int bone, float[] matrix)
        {
            fixed (float* pinned = matrix) ModelMatrix(bone, pinned, Count(matrix));
        }

        void ModelMatrix(int bone, float* matrix, int count)
        {
            RequireSixteen(count);
            Check(rigsmith_instance_model_matrix(this, (uint)bone, matrix));
            Conversion.Matrix(matrix);
        }

        /// <summary>Writes each shape's weight, from 0 to 1.</summary>
        public void ShapeWeights(float[] weights)
        {
            fixed (float* pinned = weights) Check(rigsmith_instance_shape_weights(this, pinned, Length(weights)));
        }
    }
}
