<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 737-800, measured on FlightGear's model: see docs/reference/types.md.
     Points count from the middle of the fuselage, at the bottom of the wheels. -->
<PropertyList>
  <name>B738</name>
  <also>B38M</also>
  <model>AI/Aircraft/738/738-Icelandair.xml</model>
  <model-origin>
    <forward-m>0.01</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>39.34</length-m>
  <span-m>36.89</span-m>
  <nose-gear-forward-m>15.55</nose-gear-forward-m>
  <main-gear-forward-m>0.0</main-gear-forward-m>
  <gear-track-m>5.72</gear-track-m>
  <max-steering-deg>65</max-steering-deg>
  <taxi-speed-kt>15</taxi-speed-kt>
  <door>
    <forward-m>14.60</forward-m>
    <right-m>-1.65</right-m>
    <up-m>2.67</up-m>
  </door>
  <wing-tip> <forward-m>-4.04</forward-m> <right-m>17.56</right-m> <up-m>4.34</up-m> </wing-tip>
  <tail-cone> <forward-m>-18.24</forward-m> <up-m>5.15</up-m> </tail-cone>
  <roof-m>5.17</roof-m> <belly-m>1.16</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>453</cruise-speed-kt>
  <max-speed-kt>480</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>2020</cruise-climb-fpm>
  <cruise-altitude-ft>36800</cruise-altitude-ft>
  <endurance-h>6.5</endurance-h>
  <gear-below-kt>180</gear-below-kt>
  <hit-points>160</hit-points>
</PropertyList>
