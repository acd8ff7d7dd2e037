// Events, and the ways into an action besides the cross-fade.

using System;
using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>Later versions may add more.</summary>
    public enum EventKind
    {
        Other = Native.EVENT_OTHER,
        FootDown = Native.EVENT_FOOT_DOWN,
        FootUp = Native.EVENT_FOOT_UP,
        ActionEnd = Native.EVENT_ACTION_END,
        Marker = Native.EVENT_MARKER,
    }

    /// <summary>Something that happened during the last update.</summary>
    public struct InstanceEvent
    {
        public EventKind Kind { get; internal set; }
        /// <summary>The foot that came down or lifted. Null for other kinds.</summary>
        public Limb? Limb { get; internal set; }
        /// <summary>Of the marker, or of the action that ended. It is empty for a foot.</summary>
        public string Name { get; internal set; }
        /// <summary>How long before the end of the update it happened.</summary>
        public float SecondsAgo { get; internal set; }
    }

    public sealed unsafe partial class Instance
    {
        const int MaxEvents = 32;

        List<InstanceEvent> events;

        /// <summary>
        /// What happened during the last update, oldest first. The next call fills the same list again.
        /// </summary>
        public List<InstanceEvent> Events()
        {
            events = events ?? new List<InstanceEvent>(MaxEvents);
            Event* found = stackalloc Event[MaxEvents];
            UIntPtr count;
            Check(rigsmith_instance_events(this, found, (UIntPtr)MaxEvents, &count));
            events.Clear();
            for (int index = 0; index < Math.Min((int)count, MaxEvents); index++)
            {
                Event one = found[index];
                string name = names.Read(this, one.Name);
                bool isFoot = one.Kind == EventKind.FootDown || one.Kind == EventKind.FootUp;
                events.Add(new InstanceEvent
                {
                    Kind = one.Kind, Limb = isFoot ? one.Limb : (Limb?)null, Name = name, SecondsAgo = one.SecondsAgo,
                });
            }
            return events;
        }

        /// <summary>How many more happened than that list has room for.</summary>
        public ulong DroppedEvents()
        {
            UIntPtr count;
            Check(rigsmith_instance_dropped_events(this, &count));
            return (ulong)count;
        }

        public void Inertialize(string action, float seconds) => Require(TryInertialize(action, seconds));

        public bool TryInertialize(string action, float seconds) =>
            Accepted(rigsmith_instance_inertialize(this, action, seconds));

        /// <summary>Jumps to where ActionProgress is this, with no events and no root motion.</summary>
        public void Seek(float progress) => Require(TrySeek(progress));

        public bool TrySeek(float progress) => Accepted(rigsmith_instance_seek(this, progress));
    }
}
