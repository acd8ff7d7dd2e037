class_name RigsmithHands
extends RigsmithCalls
## Grips, the handling of props, and ghosts. Transforms are in world space.


func set_grip_weight(grip: String, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_grip_weight", [grip, weight, seconds])


func set_second_hand_weight(grip: String, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_second_hand_weight", [grip, weight, seconds])


## At 0 the arms are the animation's, and at 1 the carry's and the aim's.
func set_carry_weight(grip: String, weight: float, seconds: float = 0.0) -> bool:
	return _command(&"set_carry_weight", [grip, weight, seconds])


## Stands the prop at a Transform3D, so that the arm reaches to it. Null ends that.
func place_prop(grip: String, prop: Variant) -> bool:
	return _command(&"place_prop", [grip, prop])


## Where to draw the prop. Null when there is no such grip.
func prop_transform(grip: String) -> Variant:
	return _query(&"prop_transform", [grip], null)


## With +Z along the barrel. Null when there is none.
func muzzle_transform(grip: String) -> Variant:
	return _query(&"muzzle_transform", [grip], null)


## Null when there is no such socket.
func socket_transform(socket: String) -> Variant:
	return _query(&"socket_transform", [socket], null)


## The grip that the hand is nearest to taking, and the prop's transform when snapped into it. Or null.
func nearest_grip(posable: String, side: Rigsmith.BodySide, prop: Transform3D) -> Variant:
	return _query(&"nearest_grip", [posable, side, prop], null)


## From a Transform3D or, with null, from where the prop rests.
func pick_up(grip: String, from: Variant, seconds: float) -> bool:
	return _command(&"pick_up", [grip, from, seconds])


## At a Transform3D or, with null, where it was picked up.
func put_down(grip: String, at: Variant, seconds: float) -> bool:
	return _command(&"put_down", [grip, at, seconds])


func holster(grip: String, socket: String, seconds: float) -> bool:
	return _command(&"holster", [grip, socket, seconds])


func hand_over(grip: String, to: String, seconds: float) -> bool:
	return _command(&"hand_over", [grip, to, seconds])


## A [enum Rigsmith.PropLocation], or null when there is no such grip.
func prop_location(grip: String) -> Variant:
	return _query(&"prop_location", [grip], null)


func is_handling(grip: String) -> bool:
	return _query(&"is_handling", [grip], false)


## From -1, straight, through 0, as the grip has it, to 1, as in a fist.
func set_finger_curl(side: Rigsmith.BodySide, finger: Rigsmith.Finger, curl: float, seconds: float = 0.0) -> bool:
	return _command(&"set_finger_curl", [side, finger, curl, seconds])


## Poses a hand's ghost on any shape. [param distance] takes a point and gives its signed distance to the prop. Each of
## [param others] has a layer and such a distance. They must not call the character. False when the hand took its idle
## pose, as it does with no posable.
func close_ghost(
	side: Rigsmith.BodySide, posable: String, prop: Transform3D, distance: Callable, others: Array = []
) -> bool:
	return _query(&"close_ghost", [side, posable, prop, distance, others], false)


## Where to snap the hand to. Null before its ghost has closed.
func ghost_wrist(side: Rigsmith.BodySide) -> Variant:
	return _query(&"ghost_wrist", [side], null)


## Gives the hand its ghost's fingers from the next frame on.
func apply_ghost(side: Rigsmith.BodySide, blend: float = 1.0) -> bool:
	return _command(&"apply_ghost", [side, blend])
