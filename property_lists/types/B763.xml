<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 767-300. See docs/reference/types.md. -->
<PropertyList>
  <name>B763</name>
  <also>B762</also> <also>B764</also>
  <model>AI/Aircraft/767/767-Icelandair.xml</model>
  <model-origin>
    <forward-m>0.48</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>54.82</length-m>
  <span-m>50.71</span-m>
  <nose-gear-forward-m>23.04</nose-gear-forward-m>
  <main-gear-forward-m>0.49</main-gear-forward-m>
  <gear-track-m>9.19</gear-track-m>
  <door>
    <forward-m>21.69</forward-m>
    <right-m>-2.36</right-m>
    <up-m>4.06</up-m>
  </door>
  <wing-tip> <forward-m>-6.83</forward-m> <right-m>24.40</right-m> <up-m>6.03</up-m> </wing-tip>
  <tail-cone> <forward-m>-13.71</forward-m> <up-m>2.14</up-m> </tail-cone>
  <roof-m>2.20</roof-m> <belly-m>1.84</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>459</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>7</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <indicated-speed-kt>309</indicated-speed-kt>
  <cruise-climb-fpm>2020</cruise-climb-fpm>
  <cruise-altitude-ft>35500</cruise-altitude-ft>
  <endurance-h>12</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>220</hit-points>
</PropertyList>
