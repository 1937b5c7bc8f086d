<?xml version="1.0" encoding="UTF-8"?>
<!-- Where the user is to hold. -->
<PropertyList>
  <path>bar.ac</path>
  <animation>
    <object-name>Bar</object-name>
    <enable-hot type="bool">false</enable-hot>
  </animation>
</PropertyList>
