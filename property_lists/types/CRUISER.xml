<?xml version="1.0" encoding="UTF-8"?>
<!-- A Ticonderoga class cruiser: long range, so it sits and fires. See docs/reference/types.md. -->
<PropertyList>
  <name>CRUISER</name>
  <category>ship</category>
  <model>Scenery/Models/Maritime/Military/CG57.ac</model>
  <model-origin>
    <forward-m>20.18</forward-m>
  </model-origin>
  <length-m>172.50</length-m>
  <span-m>17.24</span-m>
  <cruise-speed-kt>20</cruise-speed-kt>
  <max-speed-kt>32</max-speed-kt>
  <acceleration-mps2>0.15</acceleration-mps2>
  <deceleration-mps2>0.15</deceleration-mps2>
  <turn-radius-m>380</turn-radius-m>
  <deck> <forward-m>-43</forward-m> <up-m>11.13</up-m> </deck>
  <endurance-h>300</endurance-h>
  <ammunition>600</ammunition>
  <role>warship</role>
  <hit-points>1500</hit-points>
  <sight-range-m>20000</sight-range-m>
  <weapon-range-m>24000</weapon-range-m>
  <weapon-damage>80</weapon-damage>
  <reload-s>6</reload-s>
  <hit-chance>0.6</hit-chance>
  <shot-speed-mps>800</shot-speed-mps>
  <engages>ship</engages>
  <engages>vehicle</engages>
  <engages>helicopter</engages>
  <engages>aircraft</engages>
</PropertyList>
