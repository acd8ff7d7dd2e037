using System.Collections.Generic;

namespace Rigsmith.Core
{
    /// <summary>
    /// Casts a character's probes, and tells the runtime of floors that move.
    ///
    /// The runtime has few objects to follow floors by, and a staircase may be a collider a step. So a floor gets an
    /// object only if the engine says that it can move, or once it has been seen to. The first is better: a foot that
    /// came down before its floor had an object is held to the world until its next step.
    /// </summary>
    sealed class GroundLink
    {
        /// <summary>The objects of <see cref="Inputs.SetObject"/> from this one up are for floors.</summary>
        public const int FirstObject = 4;
        const int ObjectCount = 8;
        /// <summary>
        /// How long after its last hit a floor is forgotten: longer than a foot stands on it in a slow walk.
        /// </summary>
        const float MemorySeconds = 2;
        const int UsualFloorCount = 32;

        struct Floor
        {
            public object Key;
            public Trs Place;
            public float SecondsUnmet;
            public int? Object;
        }

        readonly List<Floor> floors = new List<Floor>(UsualFloorCount);
        readonly bool[] isTaken = new bool[ObjectCount];

        /// <summary>Before the update.</summary>
        public void FollowFloors(IGround ground, Inputs inputs, float dt)
        {
            bool hasMoved = false;
            for (int index = floors.Count - 1; index >= 0; index--)
            {
                var floor = floors[index];
                floor.SecondsUnmet += dt;
                var place = floor.SecondsUnmet > MemorySeconds ? null : RigidPlaceOf(ground, floor.Key);
                if (place == null)
                {
                    Forget(index, inputs);
                    continue;
                }
                if (!place.Value.Is(floor.Place))
                {
                    hasMoved = true;
                    floor.Place = place.Value;
                    Follow(ref floor, inputs);
                }
                floors[index] = floor;
            }
            if (hasMoved) ground.CatchUp();
        }

        /// <summary>After the update.</summary>
        public void CastProbes(IGround ground, Instance instance, Inputs inputs)
        {
            foreach (var probe in instance.Probes())
            {
                var met = ground.Cast(probe);
                Hit? hit = null;
                if (met != null) hit = new Hit(met.Value.Point, met.Value.Normal, Meet(ground, met.Value, inputs));
                instance.SetHit(inputs, probe.Id, hit);
            }
        }

        /// <summary>The floor's object, if it moves.</summary>
        int? Meet(IGround ground, GroundHit hit, Inputs inputs)
        {
            int index = 0;
            while (index < floors.Count && floors[index].Key != hit.Floor) index++;
            if (index == floors.Count)
            {
                var place = RigidPlaceOf(ground, hit.Floor);
                if (place == null) return null;
                floors.Add(new Floor { Key = hit.Floor, Place = place.Value });
            }
            var floor = floors[index];
            floor.SecondsUnmet = 0;
            if (hit.CanMove && floor.Object == null) Follow(ref floor, inputs);
            floors[index] = floor;
            return floor.Object;
        }

        void Follow(ref Floor floor, Inputs inputs)
        {
            floor.Object = floor.Object ?? TakeObject();
            if (floor.Object != null) inputs.TrySetObject(floor.Object.Value, floor.Place);
        }

        /// <summary>A platform is often a cube that has been stretched, and the feet are not to be.</summary>
        static Trs? RigidPlaceOf(IGround ground, object key)
        {
            var place = ground.PlaceOf(key);
            if (place == null) return null;
            return new Trs(place.Value.Position, place.Value.Rotation, Places.Identity.Scale);
        }

        /// <summary>
        /// Null when all are taken. The floor then counts as still, and the feet step to keep up with it.
        /// </summary>
        int? TakeObject()
        {
            for (int index = FirstObject; index < ObjectCount; index++)
            {
                if (isTaken[index]) continue;
                isTaken[index] = true;
                return index;
            }
            return null;
        }

        void Forget(int index, Inputs inputs)
        {
            int? taken = floors[index].Object;
            floors.RemoveAt(index);
            if (taken == null) return;
            isTaken[taken.Value] = false;
            inputs.SetObject(taken.Value, null);
        }
    }
}
