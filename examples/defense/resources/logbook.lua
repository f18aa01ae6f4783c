-- Actors end with their scene, but a module lasts. Battle writes here how the night went, and Screen shows it.
return { report = "" }
