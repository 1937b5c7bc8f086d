<?xml version="1.0" encoding="UTF-8"?>
<!-- An amphibious assault ship. See docs/reference/types.md. -->
<PropertyList>
  <name>LANDING</name>
  <category>ship</category>
  <model>combat/landing-ship.xml</model>
  <model-origin>
    <forward-m>-103.14</forward-m>
    <right-m>17.73</right-m>
  </model-origin>
  <length-m>205.85</length-m>
  <span-m>44.52</span-m>
  <cruise-speed-kt>16</cruise-speed-kt>
  <max-speed-kt>21</max-speed-kt>
  <acceleration-mps2>0.08</acceleration-mps2>
  <deceleration-mps2>0.08</deceleration-mps2>
  <turn-radius-m>450</turn-radius-m>
  <deck> <forward-m>-80</forward-m> <up-m>15.0</up-m> </deck>
  <endurance-h>500</endurance-h>
  <role>warship</role>
  <hit-points>800</hit-points>
</PropertyList>
