Cargo = {}

function Cargo:Wave() end
