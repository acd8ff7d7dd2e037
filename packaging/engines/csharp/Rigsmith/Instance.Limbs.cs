// The hold, contact, reach and grips.

using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Instance
    {
        public void SetHandWeight(Side side, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_hand_weight(this, side, weight, seconds));

        public void SetEffectorWeight(int bone, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_effector_weight(this, (uint)bone, weight, seconds));

        public void AddEffector(int bone, float weight) =>
            Check(rigsmith_instance_add_effector(this, (uint)bone, weight));

        public HoldStatus HoldStatus()
        {
            HoldStatus status;
            Check(rigsmith_instance_hold_status(this, &status));
            return status;
        }

        public float? HoldDrift(int bone)
        {
            float drift;
            return Check(rigsmith_instance_hold_drift(this, (uint)bone, &drift)) ? drift : (float?)null;
        }

        public ContactReport? Contact(Limb limb)
        {
            ContactReport report;
            return Check(rigsmith_instance_contact(this, limb, &report)) ? report : (ContactReport?)null;
        }

        public void SetReachWeights(ReachEffector effector, float translation, float rotation, float pull) =>
            Check(rigsmith_instance_set_reach_weights(this, effector, translation, rotation, pull));

        public void SetGripWeight(string grip, float weight, float seconds = 0) =>
            Require(TrySetGripWeight(grip, weight, seconds));

        public bool TrySetGripWeight(string grip, float weight, float seconds = 0) =>
            Accepted(rigsmith_instance_set_grip_weight(this, grip, weight, seconds));

        public void SetCarryWeight(string grip, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_carry_weight(this, grip, weight, seconds));

        public Trs MuzzleTransform(string grip)
        {
            Trs muzzle;
            Check(rigsmith_instance_muzzle_transform(this, grip, &muzzle));
            return muzzle.Converted;
        }

        public void SetSecondHandWeight(string grip, float weight, float seconds = 0) =>
            Check(rigsmith_instance_set_second_hand_weight(this, grip, weight, seconds));

        public void PlaceProp(string grip, Trs? prop) => Require(TryPlaceProp(grip, prop));

        public bool TryPlaceProp(string grip, Trs? prop)
        {
            var given = prop.GetValueOrDefault().Converted;
            return Accepted(rigsmith_instance_place_prop(this, grip, prop.HasValue ? &given : null));
        }

        public Trs PropTransform(string grip)
        {
            Trs prop;
            Check(rigsmith_instance_prop_transform(this, grip, &prop));
            return prop.Converted;
        }

        /// <summary>The grip that the hand is nearest to taking, or null, and where that snaps the prop to.</summary>
        public string NearestGrip(string posable, Side side, Trs prop, out Trs snapped)
        {
            Text grip;
            Trs given = prop.Converted, found = given;
            bool isFound = Check(rigsmith_instance_nearest_grip(this, posable, side, &given, &grip, &found));
            snapped = found.Converted;
            return isFound ? names.Read(this, grip) : null;
        }
    }
}
