// Foot placement: the rays that a character asks for, and the game's answers.

using System;
using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>A ray for the game to cast against its level, in world space.</summary>
    public struct Probe
    {
        public Float3 Origin, Direction;
        public float Length;
        /// <summary>What SetHit knows it by.</summary>
        public uint Id;
    }

    /// <summary>Where a probe met the level, in world space.</summary>
    public struct Hit
    {
        internal readonly Float3 point, normal;
        internal readonly uint movingFloor;

        /// <summary>For a floor that moves, <c>movingObject</c> is its index in Inputs.SetObject.</summary>
        public Hit(Float3 point, Float3 normal, int? movingObject = null)
        {
            this.point = point.Converted;
            this.normal = normal.Converted;
            movingFloor = movingObject < 0 ? uint.MaxValue : (uint)(movingObject + 1 ?? 0);
        }
    }

    public sealed unsafe partial class Instance
    {
        /// <summary>Three for each of the most legs that are placed.</summary>
        public const int MaxProbes = 48;

        List<Probe> probes;

        /// <summary>The rays that the last update asks for. The next call fills the same list again.</summary>
        public List<Probe> Probes()
        {
            probes = probes ?? new List<Probe>(MaxProbes);
            Probe* found = stackalloc Probe[MaxProbes];
            int count = Math.Min(Probes(found, MaxProbes), MaxProbes);
            probes.Clear();
            for (int index = 0; index < count; index++) probes.Add(found[index]);
            return probes;
        }

        int Probes(Probe* room, int capacity)
        {
            UIntPtr count;
            Check(rigsmith_instance_probes(this, room, (UIntPtr)capacity, &count));
            for (int index = 0; index < Math.Min((int)count, capacity); index++)
            {
                room[index].Origin = room[index].Origin.Converted;
                room[index].Direction = room[index].Direction.Converted;
            }
            return (int)count;
        }

        /// <summary>
        /// Answers a probe, before the next update or the one after. Null is a ray that met nothing. False for a hit
        /// that is not finite or whose object is not set, which counts as null.
        /// </summary>
        public bool SetHit(Inputs inputs, uint id, Hit? hit)
        {
            var given = hit.GetValueOrDefault();
            return Accepted(rigsmith_instance_set_hit(this, inputs, id, hit.HasValue ? &given : null));
        }

        /// <summary>Answers every probe with what <c>cast</c> returns for it. Call it after each update.</summary>
        public void CastProbes(Inputs inputs, Func<Probe, Hit?> cast)
        {
            foreach (var probe in Probes())
                SetHit(inputs, probe.Id, cast(probe));
        }

        /// <summary>False lets go of the ground, as for a jump or a fall.</summary>
        public void SetGrounded(bool isGrounded) => Check(rigsmith_instance_set_grounded(this, isGrounded));

        /// <summary>The share of its speed at which the steps fit the ground ahead: 1 on the flat.</summary>
        public float SpeedFactor()
        {
            float factor;
            Check(rigsmith_instance_speed_factor(this, &factor));
            return factor;
        }

        /// <summary>Says that the game multiplies its speed by SpeedFactor in every frame.</summary>
        public void SetSpeedFactorApplied(bool isApplied) =>
            Check(rigsmith_instance_set_speed_factor_applied(this, isApplied));

        /// <summary>
        /// At which the last frame's walk or run travels when it is not warped, in the model's space.
        /// </summary>
        public Float3 ClipVelocity()
        {
            Float3 velocity;
            Check(rigsmith_instance_clip_velocity(this, &velocity));
            return velocity.Converted;
        }
    }
}
