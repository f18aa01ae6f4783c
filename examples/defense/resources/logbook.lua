-- Actors end with their scene, but a module lasts. Battle writes how the night went, and Screen shows it.
return { report = "" }
