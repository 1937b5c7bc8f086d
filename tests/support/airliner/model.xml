<?xml version="1.0" encoding="UTF-8"?>
<PropertyList>
  <model>
    <path>AI/Aircraft/738/738-Icelandair.xml</path>
    <offsets><x-m>19.67</x-m><z-m>-3</z-m></offsets>
  </model>
</PropertyList>
