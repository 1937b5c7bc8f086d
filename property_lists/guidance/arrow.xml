<?xml version="1.0" encoding="UTF-8"?>
<!-- An arrow on the user's taxi route. -->
<PropertyList>
  <path>arrow.ac</path>
  <animation>
    <object-name>Arrow</object-name>
    <enable-hot type="bool">false</enable-hot>
  </animation>
</PropertyList>
