-- The tests give its instances their callbacks.
return {}
