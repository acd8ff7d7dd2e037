// Picking up, putting down, sockets, hand to hand, and single fingers.

using static Rigsmith.Native;

namespace Rigsmith
{
    public enum Finger
    {
        Thumb = FINGER_THUMB,
        Index = FINGER_INDEX,
        Middle = FINGER_MIDDLE,
        Ring = FINGER_RING,
        Little = FINGER_LITTLE,
    }

    /// <summary>Where a grip's prop is. Later versions may add more.</summary>
    public enum PropLocation
    {
        Nowhere = PROP_NOWHERE,
        World = PROP_WORLD,
        Socket = PROP_SOCKET,
        Hand = PROP_HAND,
        OtherGrip = PROP_OTHER_GRIP,
    }

    public sealed unsafe partial class Instance
    {
        /// <summary>With no place, takes the prop from where it rests, as from its socket.</summary>
        public void PickUp(string grip, Trs? place, float seconds) => Require(TryPickUp(grip, place, seconds));

        public bool TryPickUp(string grip, Trs? place, float seconds)
        {
            var given = place.GetValueOrDefault().Converted;
            return Accepted(rigsmith_instance_pick_up(this, grip, place.HasValue ? &given : null, seconds));
        }

        /// <summary>With no place, puts the prop back where it was picked up.</summary>
        public void PutDown(string grip, Trs? place, float seconds) => Require(TryPutDown(grip, place, seconds));

        public bool TryPutDown(string grip, Trs? place, float seconds)
        {
            var given = place.GetValueOrDefault().Converted;
            return Accepted(rigsmith_instance_put_down(this, grip, place.HasValue ? &given : null, seconds));
        }

        public void Holster(string grip, string socket, float seconds) => Require(TryHolster(grip, socket, seconds));

        public bool TryHolster(string grip, string socket, float seconds) =>
            Accepted(rigsmith_instance_holster(this, grip, socket, seconds));

        public void HandOver(string grip, string to, float seconds) => Require(TryHandOver(grip, to, seconds));

        public bool TryHandOver(string grip, string to, float seconds) =>
            Accepted(rigsmith_instance_hand_over(this, grip, to, seconds));

        public PropLocation PropLocation(string grip)
        {
            PropLocation location;
            Check(rigsmith_instance_prop_location(this, grip, &location));
            return location;
        }

        public bool IsHandling(string grip)
        {
            bool isHandling;
            Check(rigsmith_instance_is_handling(this, grip, &isHandling));
            return isHandling;
        }

        public Trs SocketTransform(string socket)
        {
            Trs place;
            Check(rigsmith_instance_socket_transform(this, socket, &place));
            return place.Converted;
        }

        /// <summary>From -1, straight, through 0, as the grip has it, to 1, as in a fist.</summary>
        public void SetFingerCurl(Side side, Finger finger, float curl, float seconds = 0) =>
            Check(rigsmith_instance_set_finger_curl(this, side, finger, curl, seconds));
    }
}
