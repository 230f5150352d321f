"""Each view names the actor, calls one operation and renders."""
